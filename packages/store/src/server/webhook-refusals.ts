import type { Database } from '../tables.ts';

export interface RefusalCount {
  flow: string;
  trigger: string;
  minute: string;
  status: number;
  reason: string;
  count: number;
}

export interface RefusalFilter {
  flow?: string | undefined;
  /** The first and the last minute to give. */
  since?: string | undefined;
  until?: string | undefined;
  limit: number;
}

/** Keeps a statement quick, and under any database's limit on parameters. */
const ROWS_AT_ONCE = 1000;

export async function addRefusals(
  database: Database,
  counts: readonly RefusalCount[],
): Promise<void> {
  const rows = counts.map(({ trigger, ...count }) => ({ ...count, trigger_name: trigger }));
  await database.transaction().execute(async (transaction) => {
    for (let at = 0; at < rows.length; at += ROWS_AT_ONCE) {
      await transaction
        .insertInto('webhook_refusals')
        .values(rows.slice(at, at + ROWS_AT_ONCE))
        .onConflict((conflict) =>
          conflict
            .columns(['flow', 'minute', 'trigger_name', 'status', 'reason'])
            .doUpdateSet((builder) => ({
              count: builder('webhook_refusals.count', '+', builder.ref('excluded.count')),
            })),
        )
        .execute();
    }
  });
}

/** The newest first. */
export function listRefusals(
  database: Database,
  { flow, since, until, limit }: RefusalFilter,
): Promise<RefusalCount[]> {
  let query = database
    .selectFrom('webhook_refusals')
    .select(['flow', 'trigger_name as trigger', 'minute', 'status', 'reason', 'count']);
  if (flow !== undefined) query = query.where('flow', '=', flow);
  if (since !== undefined) query = query.where('minute', '>=', since);
  if (until !== undefined) query = query.where('minute', '<=', until);
  return query.orderBy('minute', 'desc').limit(limit).execute();
}

/** Removes some of the minutes before this time, and says whether there were any. */
export async function pruneRefusals(database: Database, before: string): Promise<boolean> {
  const oldest = database
    .selectFrom('webhook_refusals')
    .select('minute')
    .where('minute', '<', before)
    .orderBy('minute')
    .limit(ROWS_AT_ONCE);
  const { numDeletedRows } = await database
    .deleteFrom('webhook_refusals')
    .where('minute', 'in', oldest)
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0;
}
