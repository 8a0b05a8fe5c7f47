import type { Database, RunRow } from '../tables.ts';

/** A run with no count, as a direct call, comes with its report to work that out from. */
export type RecordCount = Pick<RunRow, 'records' | 'report'>;

/** For one page of history. */
export async function recordCounts(
  database: Database,
  ids: readonly string[],
): Promise<Map<string, RecordCount>> {
  if (ids.length === 0) return new Map();
  const rows = await database
    .selectFrom('runs')
    .select((builder) => [
      'id',
      'records',
      builder.case().when('records', 'is', null).then(builder.ref('report')).end().as('report'),
    ])
    .where('id', 'in', ids)
    .execute();
  return new Map(rows.map(({ id, ...count }) => [id, count]));
}
