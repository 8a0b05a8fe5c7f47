import type { Database, RunRow } from '../tables.ts';
import { ofCountedKind } from './run-history.ts';

export interface LastRun extends Pick<RunRow, 'id' | 'status'> {
  startedAt: string;
}

/** Each flow's newest run, by one step into the index for each kind of run that it has. */
export async function lastRuns(database: Database): Promise<Map<string, LastRun>> {
  const newestOfEachKind = await database
    .selectFrom('run_counts')
    .select(['flow', 'status'])
    .select(({ selectFrom }) => {
      // PostgreSQL may answer a join on this by trying it against every run.
      const newest = selectFrom('runs').where(ofCountedKind).orderBy('started_at', 'desc').limit(1);
      return [newest.select('id').as('id'), newest.select('started_at').as('startedAt')];
    })
    .where('count', '>', 0)
    .orderBy('startedAt')
    .orderBy('id')
    .execute();
  const last = new Map<string, LastRun>();
  for (const { flow, status, id, startedAt } of newestOfEachKind) {
    if (id !== null && startedAt !== null) last.set(flow, { id, status, startedAt });
  }
  return last;
}
