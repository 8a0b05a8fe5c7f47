import { sql } from 'kysely';
import type { Database } from '../tables.ts';

export const BULL_SCHEMA = 'millrace_queue';

/** Those of the ids that no job of a queue has. BullMQ's own calls ask about one job at a time. */
export async function withoutJobs(
  database: Database,
  queue: string,
  ids: readonly string[],
): Promise<string[]> {
  if (ids.length === 0) return [];
  const { rows } = await sql<{ id: string }>`
    select id from ${sql.id(BULL_SCHEMA, 'job')} where queue = ${queue} and id = any(${ids})
  `.execute(database);
  const taken = new Set(rows.map(({ id }) => id));
  return ids.filter((id) => !taken.has(id));
}
