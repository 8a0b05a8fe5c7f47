import { CompiledQuery, type Insertable } from 'kysely';
import { now } from '../rows.ts';
import { countRuns } from '../run-status.ts';
import type { Database, RunColumns } from '../tables.ts';
import type { Hook } from './calls.ts';

/** All as JSON, but the time. */
export interface FinishedRun {
  startedAt: string;
  inputs: string;
  reply: string | null;
  report: string;
}

interface FinishedCall {
  id: string;
  hook: Hook;
  record: string;
  finished: FinishedRun;
}

/** Building a query costs more than running it, so the text for a row is made once. */
let insertion: string | undefined;

/** Stores calls that have run, as runs that succeeded. */
export async function insertFinished(
  transaction: Database,
  calls: readonly FinishedCall[],
): Promise<void> {
  const endedAt = now();
  const counts = new Map<string, number>();
  for (const call of calls) {
    const row = rowOf(call, endedAt);
    insertion ??= transaction.insertInto('runs').values(row).compile().sql;
    await transaction.executeQuery(CompiledQuery.raw(insertion, Object.values(row)));
    counts.set(row.flow, (counts.get(row.flow) ?? 0) + 1);
  }
  for (const [flow, count] of counts) {
    await countRuns(transaction, { flow, status: 'succeeded', trigger: 'webhook' }, count);
  }
}

function rowOf({ id, hook, record, finished }: FinishedCall, endedAt: string) {
  return {
    id,
    flow: hook.flow,
    version: hook.version,
    status: 'succeeded',
    mode: hook.mode,
    trigger: 'webhook',
    trigger_name: hook.triggerName,
    inputs: finished.inputs,
    inputs_key: '',
    holder: '',
    was_killed: 0,
    may_have_written: 0,
    needs_follow_up: Number(hook.isFollowed),
    started_at: finished.startedAt,
    ended_at: endedAt,
    record,
    reply: finished.reply,
    report: finished.report,
  } satisfies Insertable<RunColumns>;
}
