import type { Database, RunRow } from '../tables.ts';
import { ofCountedKind } from './run-history.ts';

/** Each kind of run with such a status, and when its oldest was queued or its newest success ended. */
export function kindFigures(database: Database, statuses: readonly RunRow['status'][]) {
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
    .where('status', 'in', statuses)
    .where('count', '>', 0)
    .execute();
}

export async function queuedRunCount(database: Database): Promise<number> {
  const queued = database.selectFrom('run_counts').select('count').where('status', '=', 'queued');
  return (await queued.execute()).reduce((sum, { count }) => sum + count, 0);
}

/** Bounds the reading behind `recentWaits`, however busy the flows are. */
const NEWEST_OF_A_KIND = 100;

/** By flow, the seconds that its newest runs since then waited for their first worker. */
export async function recentWaits(database: Database, since: string) {
  const kinds = await database
    .selectFrom('run_counts')
    .select(['flow', 'status', 'trigger'])
    .where('status', '!=', 'queued')
    .where(({ exists, selectFrom }) =>
      exists(selectFrom('runs').select('id').where(ofCountedKind).where('started_at', '>=', since)),
    )
    .execute();
  const waits = new Map<string, number[]>();
  for (const kind of kinds) {
    const runs = await database
      .selectFrom('runs')
      .select(['queued_at', 'started_at', 'tries'])
      .where(({ and }) => and(kind))
      .where('started_at', '>=', since)
      .orderBy('started_at', 'desc')
      .limit(NEWEST_OF_A_KIND)
      .execute();
    // A later try's start would count the earlier tries' work as waiting.
    const seconds = runs.flatMap(({ queued_at, started_at, tries }) =>
      queued_at && tries === 1
        ? Math.max(0, Date.parse(started_at) - Date.parse(queued_at)) / 1000
        : [],
    );
    waits.set(kind.flow, [...(waits.get(kind.flow) ?? []), ...seconds]);
  }
  return waits;
}
