import { sql, type UpdateObject } from 'kysely';
import { reusableQuery } from './reusable-query.ts';
import { now } from './rows.ts';
import type { Database, RunRow, Tables } from './tables.ts';

/*
 * Counting a million rows takes too long for a page of history, so `run_counts` has the number of
 * runs of each kind. Whatever adds a run, removes one or changes its status keeps it right, in
 * the same transaction.
 */

export type RunKind = Pick<RunRow, 'flow' | 'status' | 'trigger'>;

type RunChanges = UpdateObject<Tables, 'runs'> & Pick<RunRow, 'status'>;

type CountChange = [flow: string, status: RunRow['status'], trigger: string, count: number];

function addingToCounts(database: Database, ...changes: CountChange[]) {
  return database
    .insertInto('run_counts')
    .values(changes.map(([flow, status, trigger, count]) => ({ flow, status, trigger, count })))
    .onConflict((conflict) =>
      conflict
        .columns(['flow', 'status', 'trigger'])
        .doUpdateSet({ count: sql`run_counts.count + excluded.count` }),
    )
    .compile();
}

const addToCount = reusableQuery((database, change: CountChange) =>
  addingToCounts(database, change),
);

/** `change` is negative for runs that were removed. */
export async function countRuns(
  transaction: Database,
  { flow, status, trigger }: RunKind,
  change: number,
): Promise<void> {
  await addToCount(transaction, [flow, status, trigger, change]);
}

/** Changes a run and its status, if its status is among `from`. Says whether it was. */
export async function moveRun(
  transaction: Database,
  id: string,
  from: readonly RunRow['status'][],
  changes: RunChanges,
): Promise<boolean> {
  const update = transaction.updateTable('runs').set(changes).where('id', '=', id);
  for (const status of from) {
    const moving = update.where('status', '=', status).returning(['flow', 'trigger']);
    const moved = await moving.executeTakeFirst();
    if (!moved) continue;
    if (status === changes.status) return true;
    const { flow, trigger } = moved;
    await transaction.executeQuery(
      addingToCounts(transaction, [flow, status, trigger, -1], [flow, changes.status, trigger, 1]),
    );
    return true;
  }
  return false;
}

export function kindOf(database: Database, id: string): Promise<RunKind | undefined> {
  return database
    .selectFrom('runs')
    .select(['flow', 'status', 'trigger'])
    .where('id', '=', id)
    .executeTakeFirst();
}

/** Ends a run that has not ended, and says whether it had not. */
export async function endRun(
  transaction: Database,
  id: string,
  changes: RunChanges,
  from: readonly RunRow['status'][] = ['running', 'queued'],
): Promise<boolean> {
  const isServed = sql<number>`case when version is null then 0 else 1 end`;
  const ending = { ...changes, ended_at: now(), needs_follow_up: isServed };
  const hasEnded = await moveRun(transaction, id, from, ending);
  if (hasEnded) await freeLocks(transaction, id);
  return hasEnded;
}

/** Takes a run from its process, and leaves its unfinished work for the next try to resume. */
export async function interruptRun(
  transaction: Database,
  id: string,
  changes: RunChanges,
): Promise<void> {
  if (!(await moveRun(transaction, id, ['running'], changes))) return;
  await transaction
    .updateTable('attempts')
    .set({ was_killed: 1 })
    .where('run_id', '=', id)
    .execute();
  await freeLocks(transaction, id);
}

export async function freeLocks(transaction: Database, runId: string): Promise<void> {
  await transaction.deleteFrom('locks').where('run_id', '=', runId).execute();
}
