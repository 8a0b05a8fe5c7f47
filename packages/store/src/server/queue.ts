import type { Fields, NewRun, RunTry, Value } from '@millrace/kit';
import { sql } from 'kysely';
import { Fence } from '../fence.ts';
import type { Presence } from '../presence.ts';
import { inChunks, readFields, readValue } from '../rows.ts';
import { endRun, interruptRun, moveRun } from '../run-status.ts';
import type { Database } from '../tables.ts';
import { inTurnOf } from '../turns.ts';
import type { RunAnswer } from './call-replies.ts';
import { type RunRequest, readRequest } from './enqueue.ts';
import { nextRuns, oldestQueued, type StartLimits, type WaitingRun } from './queue-limits.ts';
import type { RunLogRow } from './queue-tables.ts';

export interface RunName {
  id: string;
  flow: string;
}

export interface ClaimedRun {
  id: string;
  originId: string;
  flow: string;
  version: number;
  mode: NewRun['mode'];
  trigger: string;
  triggerName: string | null;
  inputs: Fields;
  records: Value[];
  request: RunRequest;
  /** Counting this one. */
  tries: number;
}

/** Runs on their way from `enqueue` to a worker, and back where that fails. */
export class SqlQueue {
  constructor(
    private readonly database: Database,
    private readonly presence: Presence,
  ) {}

  async flowsWaiting(): Promise<string[]> {
    const rows = await this.database
      .selectFrom('run_counts')
      .select('flow')
      .distinct()
      .where('status', '=', 'queued')
      .where('count', '>', 0)
      .execute();
    return rows.map(({ flow }) => flow);
  }

  /** Oldest first. */
  waiting(flow: string, limit: number): Promise<WaitingRun[]> {
    return oldestQueued(this.database, flow, limit);
  }

  /**
   * Makes a queued run this process's. Gives nothing if it is no longer queued, or if `limits`,
   * which count the runs of all processes, do not let it start.
   */
  async claim({ id, flow }: RunName, limits?: StartLimits): Promise<ClaimedRun | undefined> {
    const holder = this.presence.holder();
    const tries = sql<number>`tries + 1`;
    const isClaimed = await inTurnOf(this.database, flow, async (transaction) => {
      if (limits && !(await nextRuns(transaction, flow, limits)).ids.includes(id)) return false;
      return moveRun(transaction, id, ['queued'], {
        status: 'running',
        holder,
        tries,
        due_at: null,
      });
    });
    if (!isClaimed) return undefined;

    const query = this.database.selectFrom('runs').selectAll().where('id', '=', id);
    const row = await query.executeTakeFirstOrThrow();
    const originId = row.origin_id ?? id;
    const records = row.batch_size === null ? [row.record ?? '{}'] : await this.#batchOf(originId);
    return {
      id,
      originId,
      flow,
      version: row.version ?? 0,
      mode: row.mode,
      trigger: row.trigger,
      triggerName: row.trigger_name,
      inputs: readFields(row.inputs),
      records: records.map(readValue),
      request: readRequest(row.request),
      tries: row.tries,
    };
  }

  /** Puts a running run back in its place in the queue. */
  putBack(run: RunTry): Promise<void> {
    return this.#inTurnOf(run, (transaction) =>
      interruptRun(transaction, run.id, { status: 'queued' }),
    );
  }

  /** Ends a run that the engine has not ended. False if its status was not `from`. */
  end(
    run: RunTry,
    from: 'queued' | 'running',
    ending: { status: 'succeeded' | 'failed' | 'cancelled'; error?: string },
  ): Promise<boolean> {
    return this.#inTurnOf(run, (transaction) => endRun(transaction, run.id, ending, [from]));
  }

  /** Cancels a flow's oldest queued runs, and gives their ids. */
  cancelOldest(flow: string, limit: number): Promise<string[]> {
    return inTurnOf(this.database, flow, async (transaction) => {
      const ids = (await oldestQueued(transaction, flow, limit)).map(({ id }) => id);
      for (const id of ids) await endRun(transaction, id, { status: 'cancelled' });
      return ids;
    });
  }

  stateOf(id: string) {
    return this.database
      .selectFrom('runs')
      .select(['flow', 'status'])
      .where('id', '=', id)
      .executeTakeFirst();
  }

  /** Does nothing once the run has been taken from this try. */
  async keepReply({ id, tries }: Pick<ClaimedRun, 'id' | 'tries'>, reply: RunAnswer) {
    const holder = this.presence.holder();
    await this.database
      .updateTable('runs')
      .set({ reply: JSON.stringify(reply) })
      .where((where) => where.and({ id, tries, holder, status: 'running' }))
      .execute();
  }

  async linesLogged(id: string): Promise<number> {
    const { last } = await this.database
      .selectFrom('run_logs')
      .select(({ fn }) => fn.max('line').as('last'))
      .where('run_id', '=', id)
      .executeTakeFirstOrThrow();
    return last ?? 0;
  }

  async addLogLines(lines: readonly RunLogRow[]): Promise<void> {
    for (const chunk of inChunks(lines)) {
      await this.database.insertInto('run_logs').values(chunk).execute();
    }
  }

  /** For a run that this process claimed, it throws `RunTakenOver` if that try has been ended. */
  #inTurnOf<T>(run: RunTry, work: (transaction: Database) => Promise<T>): Promise<T> {
    if (run.tries === undefined) return inTurnOf(this.database, run.flow, work);
    return new Fence(this.database, run, this.presence.holder()).inTurn(work);
  }

  async #batchOf(id: string): Promise<string[]> {
    const query = this.database.selectFrom('batched_calls').select('record');
    const rows = await query.where('run_id', '=', id).orderBy('position').execute();
    return rows.map(({ record }) => record);
  }
}
