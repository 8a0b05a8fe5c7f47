import type { Database } from '../tables.ts';
import { ofCountedKind } from './run-history.ts';

/** Each kind of run in history, with when its oldest was queued or its newest success ended. */
export function kindFigures(database: Database) {
  return database
    .selectFrom('run_counts')
    .select(['flow', 'status', 'count'])
    .select(({ selectFrom }) => [
      selectFrom('runs')
        .select('started_at')
        .where('run_counts.status', '=', 'queued')
        .where(ofCountedKind)
        .orderBy('started_at')
        .limit(1)
        .as('waitingSince'),
      selectFrom('runs')
        .select('ended_at')
        .where('run_counts.status', 'in', ['succeeded', 'warned'])
        .where(ofCountedKind)
        .orderBy('started_at', 'desc')
        .limit(1)
        .as('lastSuccess'),
    ])
    .where('count', '>', 0)
    .execute();
}
