// Nothing here imports vitest, so that scripts can start these servers too.
export { FakeDrive } from './fakes/drive.ts';
export { FakeDropbox } from './fakes/dropbox.ts';
export { FakeGcs } from './fakes/gcs.ts';
export { type Fault, FaultyProxy, type SeenRequest } from './faulty-proxy.ts';
export { listenOnLoopback, serveFake } from './loopback.ts';
export { findMinio, type S3Server, startS3Server } from './minio.ts';
