import type { Fields } from '@millrace/kit';
import { sql } from 'kysely';
import { readFields } from '../rows.ts';
import { endRun } from '../run-status.ts';
import type { Database, RunRow } from '../tables.ts';
import { enqueue, type QueuedRun, type RunRequest, readRequest } from './enqueue.ts';
import type { HealthRow } from './schedule-tables.ts';

export type EndedRun = Pick<RunRow, 'id' | 'flow' | 'status' | 'mode' | 'trigger' | 'error'> & {
  request: RunRequest;
};

export interface RunOutcome {
  inputs: Fields;
  /** JSON. Null if the run died. */
  report: string | null;
}

export async function hasRunsToFollowUp(database: Database): Promise<boolean> {
  const query = database.selectFrom('runs').select('id').where('needs_follow_up', '=', sql.lit(1));
  return (await query.orderBy('ended_at').limit(1).executeTakeFirst()) !== undefined;
}

/** Gives the oldest runs that need a follow-up, which the same transaction must then make. */
export async function takeEndedRuns(transaction: Database, limit: number): Promise<EndedRun[]> {
  const rows = await transaction
    .selectFrom('runs')
    .select(['id', 'flow', 'status', 'mode', 'trigger', 'error', 'request'])
    .where('needs_follow_up', '=', sql.lit(1))
    .orderBy('ended_at')
    .orderBy('id')
    .limit(limit)
    .execute();
  if (rows.length === 0) return [];
  const ids = rows.map(({ id }) => id);
  await transaction
    .updateTable('runs')
    .set({ needs_follow_up: 0 })
    .where('id', 'in', ids)
    .execute();
  return rows.map((row) => ({ ...row, request: readRequest(row.request) }));
}

/** The large parts of a run, which most follow-ups do not need. */
export async function outcomeOf(database: Database, id: string): Promise<RunOutcome> {
  const { inputs, report } = await database
    .selectFrom('runs')
    .select(['inputs', 'report'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return { inputs: readFields(inputs), report };
}

export interface Refusal {
  status: 'failed' | 'cancelled';
  error: string;
}

/** Puts a run in history without starting it, so that people see why and can retry it. */
export async function recordRefused(
  transaction: Database,
  run: QueuedRun,
  refusal: Refusal,
): Promise<void> {
  await enqueue(transaction, run);
  await endRun(transaction, run.id, refusal);
}

/** By flow. Without `flows`, that of every flow. */
export async function readHealth(
  database: Database,
  flows?: readonly string[],
): Promise<Map<string, HealthRow>> {
  if (flows?.length === 0) return new Map();
  const all = database.selectFrom('flow_health').selectAll();
  const rows = await (flows ? all.where('flow', 'in', flows) : all).execute();
  return new Map(rows.map((row) => [row.flow, row]));
}

export async function saveHealth(transaction: Database, health: HealthRow): Promise<void> {
  await transaction
    .insertInto('flow_health')
    .values(health)
    .onConflict((conflict) => conflict.column('flow').doUpdateSet(health))
    .execute();
}

export async function forgetHealth(transaction: Database, flow: string): Promise<void> {
  await transaction.deleteFrom('flow_health').where('flow', '=', flow).execute();
}
