import { sql } from 'kysely';
import type { Database } from '../tables.ts';

const ROWS_AT_ONCE = 500;

/** Forgets the next few webhook event ids from before `time`, and gives how many. */
export async function pruneWebhookEvents(database: Database, time: string): Promise<number> {
  // A run's id begins with its time, so the index of those also finds the oldest events.
  const oldest = database
    .selectFrom('webhook_events')
    .select('run_id')
    .orderBy('run_id')
    .limit(ROWS_AT_ONCE);
  const { numDeletedRows } = await database
    .deleteFrom('webhook_events')
    .where('run_id', 'in', oldest)
    .where('received_at', '<', time)
    .executeTakeFirst();
  return Number(numDeletedRows);
}

export interface Job {
  flow: string;
  inputs_key: string;
}

/**
 * A job whose later stage failed owes that stage to its next run, and one with inputs that never
 * come again would owe it for ever. This forgets such debts from before `time`, among the next few
 * jobs, and gives the last job that it looked at. A flow with pointers keeps them all, as it will
 * never read those records again.
 */
export function pruneOwedStages(
  database: Database,
  time: string,
  after: Job = { flow: '', inputs_key: '' },
): Promise<Job | undefined> {
  return database.transaction().execute(async (transaction) => {
    const jobs = await transaction
      .selectFrom('committed_stages as job')
      .select(['flow', 'inputs_key'])
      .select(({ eb, or, exists, selectFrom, fn }) =>
        or([
          eb(fn.max('committed_at'), '>=', time),
          exists(selectFrom('pointers').select('id').whereRef('pointers.flow', '=', 'job.flow')),
          exists(
            selectFrom('attempts')
              .select('id')
              .whereRef('attempts.flow', '=', 'job.flow')
              .whereRef('attempts.inputs_key', '=', 'job.inputs_key'),
          ),
          exists(
            selectFrom('runs')
              .select('id')
              .where('status', '=', sql.lit('running'))
              .whereRef('runs.flow', '=', 'job.flow')
              .whereRef('runs.inputs_key', '=', 'job.inputs_key'),
          ),
        ]).as('isNeeded'),
      )
      .where(({ eb, refTuple, tuple }) =>
        eb(refTuple('flow', 'inputs_key'), '>', tuple(after.flow, after.inputs_key)),
      )
      .groupBy(['flow', 'inputs_key'])
      .orderBy('flow')
      .orderBy('inputs_key')
      .limit(100)
      .execute();
    for (const { isNeeded, ...job } of jobs) {
      if (isNeeded) continue;
      await transaction
        .deleteFrom('committed_stages')
        .where((builder) => builder.and(job))
        .execute();
    }
    return jobs.at(-1);
  });
}
