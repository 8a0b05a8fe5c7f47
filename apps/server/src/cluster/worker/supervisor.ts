import { setTimeout as sleep } from 'node:timers/promises';
import type { SharedDatabase } from '@millrace/store';
import type { RunName } from '@millrace/store/server/queue';
import { ownStatus } from '../../runner/own-status.ts';
import { MOST_TASKS } from '../../runner/pool.ts';
import type { WorkerStatus } from '../fleet.ts';
import { PartTaker } from '../parts/part-taker.ts';
import { Deliveries, type DeliveryParts } from './deliveries.ts';
import type { FleetBoard } from './fleet-board.ts';
import { JobTaker } from './job-taker.ts';
import { type Offers, RUN_QUEUE } from './offers.ts';
import { repeat } from './repeat.ts';

/** How often it says how it is, and looks for a cancel whose message was lost. */
const ROUND_MILLISECONDS = 1000;
/** How long a shutdown waits for the database to take back what is left. */
const HAND_BACK_MILLISECONDS = 3000;

/** The side of a process that takes work from BullMQ, and has the pool's processes do it. */
export class Supervisor {
  readonly #deliveries: Deliveries;
  readonly #runs: JobTaker<RunName>;
  /** It stops last, as the runs that are draining may wait for their parts. */
  readonly #splitParts: PartTaker;
  #endRounds: (() => Promise<void>) | undefined;

  constructor(
    private readonly parts: DeliveryParts,
    private readonly shared: SharedDatabase,
    private readonly role: WorkerStatus['role'],
    offers: Offers,
    private readonly board: FleetBoard,
  ) {
    const { core, pool } = parts;
    this.#deliveries = new Deliveries(parts);
    this.#runs = new JobTaker<RunName>({
      shared,
      queue: RUN_QUEUE,
      slots: core.settings.workers * MOST_TASKS,
      log: core.log,
      work: (job, lease) => this.#deliveries.take(job.data, job.stalledCounter > 0, lease),
    });
    // Only once its job is gone can a run be offered again.
    this.#runs.on('completed', ({ data }) => offers.soon(data.flow));
    this.#splitParts = new PartTaker(core, shared);
    core.peers.hear('cancel', (id) => pool.cancel(id));
  }

  get running(): number {
    return this.#deliveries.runIds.length;
  }

  async start(): Promise<void> {
    const { log } = this.parts.core;
    await this.#runs.start();
    await this.#splitParts.start();
    await this.#announce();
    this.#endRounds = repeat(
      ROUND_MILLISECONDS,
      () => this.#round(),
      (err) => log.debug({ err }, 'The store could not be reached.'),
    );
  }

  /** Work that outlasts the wait is killed, and handed back for another process to resume. */
  async stop(): Promise<void> {
    const { core, pool } = this.parts;
    this.#deliveries.isDraining = true;
    const closed = this.#runs.close();
    const closedWithin = (milliseconds: number) =>
      Promise.race([closed, sleep(milliseconds, undefined, { ref: false })]);
    await closedWithin(core.settings.drainSeconds * 1000);
    await pool.stop();
    await closedWithin(HAND_BACK_MILLISECONDS);
    this.#runs.giveUp();
    await closed;
    await this.#splitParts.stop();
    await this.#endRounds?.();
    await this.board.withdraw();
  }

  async #round(): Promise<void> {
    const { queue, pool } = this.parts;
    for (const id of await queue.askedToCancel(this.#deliveries.runIds)) pool.cancel(id);
    await this.#announce();
  }

  #announce(): Promise<void> {
    const { core, pool } = this.parts;
    const status = ownStatus(core.settings, this.role, {
      workers: pool.size + this.#splitParts.pool.size,
      workersLost: pool.workersLost + this.#splitParts.pool.workersLost,
      running: this.running,
      isDraining: this.#deliveries.isDraining,
      parts: this.#splitParts.reading,
    });
    const lease = Math.round(this.shared.leaseSeconds * 1000);
    return this.board.show(status, lease + ROUND_MILLISECONDS);
  }
}
