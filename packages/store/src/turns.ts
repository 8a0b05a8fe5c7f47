import type { Database } from './tables.ts';

/**
 * Every transaction of the store is written as if it were the only one. Where a database lets
 * several run at once, one that touches only a single flow's rows need wait for no other flow's.
 */
export function inTurnOf<T>(
  database: Database,
  _flow: string,
  work: (transaction: Database) => Promise<T>,
): Promise<T> {
  return database.transaction().execute(work);
}
