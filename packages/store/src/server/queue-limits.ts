import { sql } from 'kysely';
import type { Database } from '../tables.ts';

/** No more of a flow's runs than this wait for a worker at once, so other flows' get their turn. */
const MOST_OFFERED = 32;
/** Some of the oldest queued runs may not be due, or may have to wait for a scheduled one. */
export const LOOK_AHEAD = 16;

export interface StartLimits {
  concurrency: number;
  /** Unix milliseconds. */
  now: number;
}

export interface WaitingRun {
  id: string;
  trigger: string;
  /** It is still gathering calls, until this time. */
  dueAt: number | null;
}

/** Those of a flow's `due` runs, oldest first, that may start beside the `running` ones. */
export function withinLimits<Run extends { trigger: string }>(
  due: readonly Run[],
  running: readonly { trigger: string }[],
  concurrency: number,
): Run[] {
  const isScheduled = ({ trigger }: { trigger: string }) => trigger === 'schedule';
  const nextScheduled = running.some(isScheduled) ? undefined : due.find(isScheduled);
  return due
    .filter((run) => !isScheduled(run) || run === nextScheduled)
    .slice(0, Math.max(0, concurrency - running.length));
}

export function oldestQueued(database: Database, flow: string, limit: number) {
  return database
    .selectFrom('runs')
    .select(['id', 'trigger', 'due_at as dueAt'])
    .select(['rests_until as restsUntil', 'rests_behind as restsBehind'])
    .where('flow', '=', flow)
    .where('status', '=', sql.lit('queued'))
    .orderBy('queued_at')
    .orderBy('id')
    .limit(limit)
    .execute();
}

export interface NextRuns {
  /** The runs that may start now, whichever processes have the flow's others. */
  ids: string[];
  /** When the passing of time alone will let another start. */
  lookAgainAt: number | undefined;
}

export async function nextRuns(
  database: Database,
  flow: string,
  { concurrency, now }: StartLimits,
): Promise<NextRuns> {
  const running = await database
    .selectFrom('runs')
    .select('trigger')
    .where('flow', '=', flow)
    .where('status', '=', sql.lit('running'))
    .where('version', 'is not', null)
    .execute();
  const room = Math.min(concurrency - running.length, MOST_OFFERED);
  if (room <= 0) return { ids: [], lookAgainAt: undefined };

  const queued = await oldestQueued(database, flow, room + LOOK_AHEAD);
  for (const { restsUntil, restsBehind } of queued) {
    if (restsUntil === null || restsUntil <= now) continue;
    const isResting = restsBehind === null || (await isRunning(database, restsBehind));
    if (isResting) return { ids: [], lookAgainAt: restsUntil };
  }
  const due = queued.filter(({ dueAt }) => dueAt === null || dueAt <= now);
  const later = queued.flatMap(({ dueAt }) => (dueAt !== null && dueAt > now ? [dueAt] : []));
  return {
    ids: withinLimits(due, running, running.length + room).map(({ id }) => id),
    lookAgainAt: later.length > 0 ? Math.min(...later) : undefined,
  };
}

async function isRunning(database: Database, id: string): Promise<boolean> {
  const query = database.selectFrom('runs').select('status').where('id', '=', id);
  return (await query.executeTakeFirst())?.status === 'running';
}
