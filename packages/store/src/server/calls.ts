import { now } from '../rows.ts';
import type { SqlStore } from '../sql-store.ts';
import type { Database } from '../tables.ts';
import { inTurnOf } from '../turns.ts';
import { OpenBatches } from './calls-batched.ts';
import { type FinishedCall, type FinishedRun, insertFinished } from './calls-finished.ts';
import { countQueued, enqueue, enqueueRetry, type QueuedRun } from './enqueue.ts';

/** What the calls of one webhook have in common. */
export interface Hook extends Pick<QueuedRun, 'flow' | 'version' | 'mode'> {
  triggerName: string;
  queueLimit: number;
  batch?: { count: number; seconds: number } | undefined;
  /** Whether anything follows from a success. */
  isFollowed: boolean;
}

export interface IncomingCall {
  /** For its run, if it gets one of its own. */
  id: string;
  hook: Hook;
  record: string;
  eventId?: string | undefined;
  /** It has already run, leaving no mark. */
  finished?: FinishedRun;
  /** An earlier try may have stored it, and was cut off before it could say so. */
  mayBeStored?: boolean;
}

export type Acceptance =
  /** `gathered`: it joined a run that is still gathering calls. `repeat`: the run is an earlier one. */
  { as: 'finished' | 'queued' | 'gathered' | 'repeat'; runId: string } | { as: 'full' };

type CallStore = Pick<SqlStore, 'database' | 'shared'>;

/**
 * Stores a group of calls in one transaction, and so with one flush to disk. A shared store takes
 * one for each flow, so some of the calls may be stored though it fails.
 */
export async function acceptCalls(
  { database, shared }: CallStore,
  calls: readonly IncomingCall[],
  time: number,
): Promise<Acceptance[]> {
  const acceptances = new Array<Acceptance>(calls.length);

  async function accept(transaction: Database, onlyFlow?: string): Promise<void> {
    const batches = new OpenBatches(transaction, time, shared !== undefined);
    const group = new CallGroup(transaction, batches);
    for (const [at, call] of calls.entries()) {
      if (onlyFlow !== undefined && call.hook.flow !== onlyFlow) continue;
      const needsLookUp = call.eventId !== undefined || call.mayBeStored;
      const finished = needsLookUp ? undefined : group.acceptFinished(call);
      acceptances[at] = finished ?? (await group.accept(call));
    }
    await group.finish();
  }

  if (!shared) {
    await database.transaction().execute(accept);
    return acceptances;
  }
  const flows = [...new Set(calls.map(({ hook }) => hook.flow))];
  const turns = flows.map((flow) => inTurnOf(database, flow, (turn) => accept(turn, flow)));
  // None may be under way when the calls are tried again.
  await Promise.allSettled(turns);
  await Promise.all(turns);
  return acceptances;
}

class CallGroup {
  readonly #finished = new Map<Hook, FinishedCall[]>();
  readonly #queueLengths = new Map<string, number>();
  readonly #batches: OpenBatches;

  constructor(
    private readonly transaction: Database,
    batches: OpenBatches,
  ) {
    this.#batches = batches;
  }

  async accept(call: IncomingCall): Promise<Acceptance> {
    const { hook, eventId } = call;
    const holder = call.mayBeStored && (await this.#runHolding(call));
    if (holder) return { as: 'repeat', runId: holder };
    if (eventId === undefined) return this.#acceptNew(call);

    const event = { flow: hook.flow, trigger_name: hook.triggerName, event_id: eventId };
    const earlier = await this.transaction
      .selectFrom('webhook_events')
      .select('run_id')
      .where((builder) => builder.and(event))
      .executeTakeFirst();
    if (earlier) return this.#acceptRepeat(call, earlier.run_id);

    const acceptance = await this.#acceptNew(call);
    if (acceptance.as === 'full') return acceptance;
    await this.transaction
      .insertInto('webhook_events')
      .values({ ...event, run_id: acceptance.runId, received_at: now() })
      .execute();
    return acceptance;
  }

  acceptFinished({ id, hook, record, finished }: IncomingCall): Acceptance | undefined {
    if (!finished) return undefined;
    const calls = this.#finished.get(hook) ?? [];
    calls.push({ id, record, finished });
    this.#finished.set(hook, calls);
    return { as: 'finished', runId: id };
  }

  async finish(): Promise<void> {
    for (const [hook, calls] of this.#finished) await insertFinished(this.transaction, hook, calls);
    await this.#batches.save();
  }

  async #acceptNew(call: IncomingCall): Promise<Acceptance> {
    const { id, hook, record } = call;
    const finished = this.acceptFinished(call);
    if (finished) return finished;
    const gathered = hook.batch && (await this.#batches.join(call));
    if (gathered) return gathered;
    if (!(await this.#takePlaceInQueue(hook))) return { as: 'full' };

    const { flow, version, mode, triggerName } = hook;
    const run = { id, flow, version, mode, triggerName, trigger: 'webhook' } as const;
    await enqueue(this.transaction, hook.batch ? run : { ...run, record });
    if (hook.batch) this.#batches.open(call, hook.batch);
    return { as: 'queued', runId: id };
  }

  async #acceptRepeat({ id, hook }: IncomingCall, earlierId: string): Promise<Acceptance> {
    const status = await this.#statusOf(earlierId);
    if (status !== 'failed' && status !== 'cancelled') return { as: 'repeat', runId: earlierId };
    if (!(await this.#takePlaceInQueue(hook))) return { as: 'full' };
    const runId = await enqueueRetry(this.transaction, earlierId, { id, version: hook.version });
    return { as: runId === id ? 'queued' : 'repeat', runId };
  }

  async #runHolding(call: IncomingCall): Promise<string | undefined> {
    return (await this.#statusOf(call.id)) ? call.id : this.#batches.holderOf(call);
  }

  async #statusOf(id: string) {
    const query = this.transaction.selectFrom('runs').select('status').where('id', '=', id);
    return (await query.executeTakeFirst())?.status;
  }

  async #takePlaceInQueue({ flow, queueLimit }: Hook): Promise<boolean> {
    const length = this.#queueLengths.get(flow) ?? (await countQueued(this.transaction, flow));
    const hasRoom = length < queueLimit;
    this.#queueLengths.set(flow, length + Number(hasRoom));
    return hasRoom;
  }
}
