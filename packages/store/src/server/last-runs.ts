import type { Database, RunRow } from '../tables.ts';
import { ofCountedKind } from './run-history.ts';

export interface LastRun extends Pick<RunRow, 'id' | 'status'> {
  startedAt: string;
}

/** Each flow's newest run, by one step into the index for each kind of run that it has. */
export async function lastRuns(database: Database): Promise<Map<string, LastRun>> {
  const newestOfEachKind = await database
    .selectFrom('run_counts')
    .innerJoin('runs as newest', (join) =>
      join.on('newest.id', '=', ({ selectFrom }) =>
        selectFrom('runs')
          .select('runs.id')
          .where(ofCountedKind)
          .orderBy('runs.started_at', 'desc')
          .limit(1),
      ),
    )
    .select(['run_counts.flow', 'run_counts.status', 'newest.id', 'newest.started_at as startedAt'])
    .where('run_counts.count', '>', 0)
    .orderBy('startedAt')
    .orderBy('newest.id')
    .execute();
  return new Map(newestOfEachKind.map(({ flow, ...run }) => [flow, run]));
}
