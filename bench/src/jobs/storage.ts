import { FakeDrive, FakeDropbox, FakeGcs, findMinio } from '@millrace/testing/storage';
import { type Fixture, salesFiles } from '../fixtures.ts';
import { type Job, USUAL_MEGABYTES } from '../job.ts';
import { S3_CONNECTION as connection, withS3 } from '../s3.ts';
import { serve } from './fake-service.ts';

function gcs(): Promise<Fixture> {
  const fake = new FakeGcs();
  const settings = { type: 'gcs', bucket: fake.bucket, ...fake.accounts.serviceAccount };
  return serve({ fake, name: connection, connectionAt: (endpoint) => ({ ...settings, endpoint }) });
}

function drive(): Promise<Fixture> {
  const fake = new FakeDrive();
  const settings = { type: 'google-drive', folderId: fake.rootId, ...fake.accounts.user };
  return serve({ fake, name: connection, connectionAt: (endpoint) => ({ ...settings, endpoint }) });
}

function dropbox(): Promise<Fixture> {
  const fake = new FakeDropbox();
  const { clientId: appKey, clientSecret: appSecret, refreshToken } = fake.accounts.user;
  const settings = { type: 'dropbox', appKey, appSecret, refreshToken };
  return serve({ fake, name: connection, connectionAt: (endpoint) => ({ ...settings, endpoint }) });
}

/** Writes a file to the storage and reads it back. The baseline does so on the local disk. */
function storageJob(name: string, start: () => Promise<Fixture>): Job {
  return {
    name: `${name}-and-back`,
    measured: { flow: 'there-and-back', settings: { there: { connection }, back: { connection } } },
    baseline: { flow: 'there-and-back' },
    output: 'out/result.jsonl',
    sizes: [300_000],
    target: { ratio: 2, megabytes: USUAL_MEGABYTES },
    async prepare(rows, folder) {
      await salesFiles(rows, folder);
      return start();
    },
  };
}

export const storageJobs: readonly Job[] = [
  {
    ...storageJob('s3', () => withS3({ inputs: {} })),
    lacks: async () => ((await findMinio()) ? undefined : '`minio` or `micromamba` on PATH'),
  },
  storageJob('gcs', gcs),
  storageJob('drive', drive),
  storageJob('dropbox', dropbox),
];
