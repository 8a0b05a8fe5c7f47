import { type Fields, stringifyJson } from '@millrace/kit';
import { readFields } from '../rows.ts';
import type { Database } from '../tables.ts';
import { type QueuedRun, readRequest } from './enqueue.ts';
import type { ScheduleRow } from './schedule-tables.ts';

export async function flowsWithSchedules(database: Database): Promise<string[]> {
  const rows = await database.selectFrom('schedules').select('flow').distinct().execute();
  return rows.map(({ flow }) => flow);
}

/** By the trigger's name. */
export async function readSchedules(
  database: Database,
  flow: string,
): Promise<Map<string, ScheduleRow>> {
  const query = database.selectFrom('schedules').selectAll().where('flow', '=', flow);
  return new Map((await query.execute()).map((row) => [row.name, row]));
}

export async function replaceSchedules(
  transaction: Database,
  flow: string,
  rows: readonly ScheduleRow[],
): Promise<void> {
  await transaction.deleteFrom('schedules').where('flow', '=', flow).execute();
  for (const row of rows) await transaction.insertInto('schedules').values(row).execute();
}

export interface ScheduledRun extends Pick<QueuedRun, 'id' | 'version' | 'mode' | 'triggerName'> {
  inputs: Fields;
  scheduledFor: string | undefined;
}

export interface WaitingScheduledRun extends ScheduledRun {
  /** A worker has had it, and it was put back. */
  hasBegun: boolean;
}

/** Those that a tick queued, and not people's retries of them. */
export async function waitingScheduledRuns(
  database: Database,
  flow: string,
): Promise<WaitingScheduledRun[]> {
  const rows = await database
    .selectFrom('runs')
    .select(['id', 'version', 'mode', 'trigger_name', 'inputs', 'request', 'tries'])
    .where('flow', '=', flow)
    .where('status', '=', 'queued')
    .where('trigger', '=', 'schedule')
    .where('origin_id', 'is', null)
    .execute();
  return rows.map((row) => ({
    id: row.id,
    version: row.version ?? 0,
    mode: row.mode,
    triggerName: row.trigger_name ?? undefined,
    inputs: readFields(row.inputs),
    scheduledFor: readRequest(row.request).scheduledFor,
    hasBegun: row.tries > 0,
  }));
}

/** For a run that the same transaction has found waiting. */
export async function reviseScheduledRun(
  transaction: Database,
  { id, version, mode, triggerName, inputs, scheduledFor }: ScheduledRun,
): Promise<void> {
  await transaction
    .updateTable('runs')
    .set({
      version,
      mode,
      trigger_name: triggerName,
      inputs: stringifyJson(inputs),
      request: JSON.stringify({ scheduledFor }),
    })
    .where('id', '=', id)
    .execute();
}
