export * from './flow-source.ts';
export { type RunReport, readReport } from './history.ts';
export { AlreadyRunningError } from './locks.ts';
export type * from './options.ts';
export { planReplay, replayRejects } from './replay.ts';
export type * from './report.ts';
export { executeFlow } from './run.ts';
export { withPointerControl } from './sync/pointer-control.ts';
