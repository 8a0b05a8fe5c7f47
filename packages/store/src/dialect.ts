import { SqliteIntrospector, sql } from 'kysely';
import type { Database } from './tables.ts';

export function isSqlite(database: Database): boolean {
  return database.introspection instanceof SqliteIntrospector;
}

/**
 * For joins of rows that have only just been written. PostgreSQL's statistics still say that there
 * are none, so it would compare every row of one side with every row of the other.
 */
export async function joiningByHash(
  transaction: Database,
  work: () => Promise<void>,
): Promise<void> {
  if (isSqlite(transaction)) return work();
  await sql`set local enable_nestloop = off`.execute(transaction);
  await work();
  await sql`set local enable_nestloop = on`.execute(transaction);
}
