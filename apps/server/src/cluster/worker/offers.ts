import type { SharedDatabase } from '@millrace/store';
import { withoutJobs } from '@millrace/store/server/bull-jobs';
import type { RunName } from '@millrace/store/server/queue';
import { nextRuns } from '@millrace/store/server/queue-limits';
import { createPostgresBackend, Queue } from 'bullmq';
import type { RunCore } from '../../runner/run-core.ts';
import { bullConnection } from '../bull-connection.ts';
import type { LimitsOf } from './stored-limits.ts';

export const RUN_QUEUE = 'runs';

/**
 * Gives BullMQ a job for each run that may start. A job has its run's id, so offering a run twice
 * does no harm, and it lasts for one try: a run that goes back to the queue is offered afresh.
 */
export class Offers {
  readonly #jobs;
  readonly #wanted = new Set<string>();
  readonly #callOffs = new Map<string, () => void>();
  #offering: Promise<void> | undefined;
  #isClosed = false;

  constructor(
    private readonly core: RunCore,
    shared: SharedDatabase,
    private readonly limitsOf: LimitsOf,
  ) {
    const connection = bullConnection(shared);
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.#jobs = new Queue(RUN_QUEUE, { connection, defaultJobOptions }, createPostgresBackend);
    this.#jobs.on('error', (err) => core.log.warn({ err }, 'The queue could not be reached.'));
  }

  async start(): Promise<void> {
    await this.#jobs.waitUntilReady();
  }

  /** Calls that come while an offer is being made share the next. */
  soon(flow: string): void {
    if (this.#isClosed) return;
    this.#wanted.add(flow);
    this.#offering ??= this.#offerWanted();
  }

  async now(flow: string): Promise<void> {
    const { store, clock } = this.core;
    const { concurrency } = await this.limitsOf(flow);
    const limits = { concurrency, now: clock.now() };
    const { ids, lookAgainAt } = await nextRuns(store.database, flow, limits);
    this.#lookAgain(flow, lookAgainAt);
    // Under a backlog nearly all have a job already, and BullMQ is slow to turn those away.
    const fresh = await withoutJobs(store.database, RUN_QUEUE, ids);
    if (fresh.length === 0) return;
    const runs = fresh.map((id): RunName => ({ id, flow }));
    await this.#jobs.addBulk(runs.map((data) => ({ name: flow, data, opts: { jobId: data.id } })));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#offering;
    for (const callOff of this.#callOffs.values()) callOff();
    await this.#jobs.close();
  }

  async #offerWanted(): Promise<void> {
    for (const flow of this.#wanted) {
      this.#wanted.delete(flow);
      await this.now(flow).catch((err) => {
        this.core.log.warn({ err, flow }, 'Runs could not be offered. They will be again.');
      });
    }
    this.#offering = undefined;
  }

  #lookAgain(flow: string, time: number | undefined): void {
    this.#callOffs.get(flow)?.();
    this.#callOffs.delete(flow);
    if (time === undefined) return;
    const callOff = this.core.clock.at(time, () => this.soon(flow));
    this.#callOffs.set(flow, callOff);
  }
}
