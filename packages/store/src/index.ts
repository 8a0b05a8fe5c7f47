export { SqlCatalog } from './catalog.ts';
export { openStore } from './open.ts';
export type { RunRecord } from './runs.ts';
export { type SharedDatabase, sharedDatabaseIn } from './shared-database.ts';
export { SqlStore } from './sql-store.ts';
export type { Database } from './tables.ts';
export { inTurnOf } from './turns.ts';
