import { sql } from 'kysely';
import { reusableQuery } from '../reusable-query.ts';
import { inChunks, now } from '../rows.ts';
import { countRuns } from '../run-status.ts';
import type { Database } from '../tables.ts';
import type { Hook } from './calls.ts';

/** All as JSON, but the time. */
export interface FinishedRun {
  startedAt: string;
  inputs: string;
  reply: string | null;
  report: string;
}

export interface FinishedCall {
  id: string;
  record: string;
  finished: FinishedRun;
}

const SHARED_COLUMNS = ['flow', 'version', 'mode', 'trigger_name', 'needs_follow_up', 'ended_at'];
const OWN_COLUMNS = ['id', 'record', 'started_at', 'inputs', 'reply', 'report'];
/** Each number of rows is a statement of its own. */
const MOST_ROWS = 64;

/** Takes the shared columns' values, and then each row's own. Binding is much of a row's cost. */
const insertRuns = reusableQuery((database, values: unknown[]) => {
  const shared = values.slice(0, SHARED_COLUMNS.length);
  const rows = [...inChunks(values.slice(shared.length), OWN_COLUMNS.length)];
  return sql`
    insert into runs (
      status, trigger, inputs_key, holder, was_killed, may_have_written,
      ${sql.raw([...SHARED_COLUMNS, ...OWN_COLUMNS].join())})
    select 'succeeded', 'webhook', '', '', 0, 0, ${sql.join(shared)}, own.*
    from (values ${sql.join(rows.map((row) => sql`(${sql.join(row)})`))}) as own`.compile(database);
});

/** Stores calls that have run, as runs that succeeded. */
export async function insertFinished(
  transaction: Database,
  hook: Hook,
  calls: readonly FinishedCall[],
): Promise<void> {
  const { flow, version, mode, triggerName, isFollowed } = hook;
  for (const chunk of inChunks(calls, MOST_ROWS)) {
    const values: unknown[] = [flow, version, mode, triggerName, Number(isFollowed), now()];
    for (const { id, record, finished } of chunk) {
      values.push(id, record, finished.startedAt, finished.inputs, finished.reply, finished.report);
    }
    await insertRuns(transaction, values);
  }
  await countRuns(transaction, { flow, status: 'succeeded', trigger: 'webhook' }, calls.length);
}
