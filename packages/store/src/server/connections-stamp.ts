import type { Database } from '../tables.ts';

/** Changes whenever a saved connection is added, edited or removed. */
export async function connectionsStamp(database: Database): Promise<string> {
  const { count, latest } = await database
    .selectFrom('connections')
    .select(({ fn }) => [fn.countAll().as('count'), fn.max('updated_at').as('latest')])
    .executeTakeFirstOrThrow();
  return `${count} ${latest}`;
}
