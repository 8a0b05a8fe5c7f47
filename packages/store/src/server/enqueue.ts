import { type Fields, type NewRun, stringifyJson, type Value } from '@millrace/kit';
import { now, packed, unpacked } from '../rows.ts';
import { countRuns } from '../run-status.ts';
import type { Database } from '../tables.ts';

/** How a run differs from a plain one. */
export interface RunRequest {
  stage?: string | undefined;
  resume?: boolean | undefined;
  keepPointer?: boolean | undefined;
  discardPending?: boolean | undefined;
  window?: { from?: Value | undefined; to?: Value | undefined } | undefined;
  /** The open rejects to send through: those of one set of inputs. */
  replay?: { inputsKey: string; block?: string; runId?: string; ids?: string[] } | undefined;
  scheduledFor?: string | undefined;
  /** The flows whose runs led to this one, first to last. */
  chain?: string[] | undefined;
}

export interface QueuedRun {
  id: string;
  flow: string;
  version: number;
  mode: NewRun['mode'];
  trigger: 'manual' | 'backfill' | 'replay' | 'webhook' | 'schedule' | 'flow';
  /** Its name in the flow. The worker fills in the inputs that it gives by formula. */
  triggerName?: string | undefined;
  /** Who asked for it. */
  actor?: string | undefined;
  inputs?: Fields | undefined;
  /** The starting record, as JSON. */
  record?: string | undefined;
  request?: RunRequest | undefined;
}

const REQUEST_VALUES = ['from', 'to'];

export function readRequest(json: string | null): RunRequest {
  return json === null ? {} : unpacked<RunRequest>(json, REQUEST_VALUES);
}

function writeRequest({ window, ...request }: RunRequest): string {
  const given = Object.entries(window ?? {}).filter(([, value]) => value !== undefined);
  return packed({ ...request, window: window && Object.fromEntries(given) }, REQUEST_VALUES);
}

function notYetRun() {
  const queuedAt = now();
  return {
    status: 'queued',
    inputs_key: '',
    holder: '',
    was_killed: 0,
    may_have_written: 0,
    started_at: queuedAt,
    queued_at: queuedAt,
  } as const;
}

/** Once the transaction has committed, announce the run with a `run` event so that it starts. */
export async function enqueue(transaction: Database, run: QueuedRun): Promise<void> {
  const { id, flow, version, mode, trigger, actor, record } = run;
  await transaction
    .insertInto('runs')
    .values({
      ...notYetRun(),
      ...{ id, flow, version, mode, trigger, actor, record },
      trigger_name: run.triggerName,
      inputs: stringifyJson(run.inputs ?? {}),
      request: run.request && writeRequest(run.request),
    })
    .execute();
  await countRuns(transaction, { flow, status: 'queued', trigger }, 1);
}

export interface Retry extends Pick<QueuedRun, 'id' | 'version' | 'actor'> {
  /** Goes on from the failed stage's checkpoint, where a plain retry starts that stage again. */
  resume?: boolean | undefined;
}

/**
 * Queues a run of the stages that a server's run has not committed, with the same inputs and
 * starting records. Gives the id of the run that will do that work: this one, or an earlier
 * retry that has not ended.
 */
export async function enqueueRetry(
  transaction: Database,
  failedId: string,
  { id, version, actor, resume }: Retry,
): Promise<string> {
  const failed = await transaction
    .selectFrom('runs')
    .select(['flow', 'mode', 'trigger', 'trigger_name', 'inputs', 'record'])
    .select(['request', 'origin_id', 'batch_size'])
    .where('id', '=', failedId)
    .executeTakeFirstOrThrow();
  const originId = failed.origin_id ?? failedId;
  const underWay = await transaction
    .selectFrom('runs')
    .select('id')
    .where('origin_id', '=', originId)
    .where('status', 'in', ['queued', 'running'])
    .executeTakeFirst();
  if (underWay) return underWay.id;

  const request = writeRequest({ ...readRequest(failed.request), resume });
  await transaction
    .insertInto('runs')
    .values({ ...failed, ...notYetRun(), id, version, actor, request, origin_id: originId })
    .execute();
  await countRuns(transaction, { ...failed, status: 'queued' }, 1);
  // An event names the latest try, which need not be the one that was retried.
  const retries = transaction.selectFrom('runs').select('id').where('origin_id', '=', originId);
  await transaction
    .updateTable('webhook_events')
    .set({ run_id: id })
    .where(({ eb, or }) => or([eb('run_id', '=', originId), eb('run_id', 'in', retries)]))
    .execute();
  return id;
}

/** How many runs a flow has in the queue: all of them, or those of these triggers. */
export async function countQueued(
  database: Database,
  flow: string,
  triggers?: readonly string[],
): Promise<number> {
  const all = database
    .selectFrom('run_counts')
    .select(({ fn }) => fn.sum('count').as('queued'))
    .where('flow', '=', flow)
    .where('status', '=', 'queued');
  const query = triggers ? all.where('trigger', 'in', triggers) : all;
  return Number((await query.executeTakeFirstOrThrow()).queued);
}
