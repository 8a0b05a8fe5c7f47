import type { SharedDatabase } from '@millrace/store';
import { SqlQueue } from '@millrace/store/server/queue';
import { SharedQueue } from '@millrace/store/server/shared-queue';
import { BoundedCache } from '../../bounded-cache.ts';
import type { RunChange, RunProgress } from '../../events.ts';
import { Pool } from '../../runner/pool.ts';
import { previewIn } from '../../runner/preview.ts';
import type { RunCore } from '../../runner/run-core.ts';
import { RunOutcomes } from '../../runner/run-outcomes.ts';
import type { PreviewRequest, Runner } from '../../runner/runner.ts';
import type { WorkerStatus } from '../fleet.ts';
import { FleetBoard } from './fleet-board.ts';
import { Offers } from './offers.ts';
import { repeat } from './repeat.ts';
import { storedLimits } from './stored-limits.ts';
import { Supervisor } from './supervisor.ts';

const SWEEP_MILLISECONDS = 1000;
/** The pause after a long sweep is this many times as long, so that sweeping stays a small load. */
const SWEEP_PAUSES = 4;
/** Word of a run's end can be lost, so the progress of runs is kept within a bound. */
const MOST_BLOCKS_FOLLOWED = 200_000;

/** The runner of a process that shares its store. It offers runs, and may take them too. */
export class ClusterRunner implements Runner {
  readonly routes = [];
  readonly #queue: SqlQueue;
  readonly #sharedQueue: SharedQueue;
  readonly #pool: Pool;
  readonly #outcomes: RunOutcomes;
  readonly #offers: Offers;
  readonly #board: FleetBoard;
  readonly #supervisor: Supervisor | undefined;
  readonly #progress = new BoundedCache<RunProgress['blocks']>({ size: MOST_BLOCKS_FOLLOWED });
  #endSweeps: (() => Promise<void>) | undefined;

  constructor(
    private readonly core: RunCore,
    private readonly shared: SharedDatabase,
    role: WorkerStatus['role'],
  ) {
    const { store, events, settings } = core;
    const limitsOf = storedLimits(store);
    const queue = new SharedQueue(store.database);
    this.#sharedQueue = queue;
    this.#queue = new SqlQueue(store.database, store.presence);
    this.#pool = new Pool(core, () => {});
    this.#outcomes = new RunOutcomes(core, this.#queue);
    this.#offers = new Offers(core, shared, limitsOf);
    this.#board = new FleetBoard(shared);
    if (settings.takesRuns !== false) {
      const parts = { core, queue, limitsOf, pool: this.#pool, outcomes: this.#outcomes };
      this.#supervisor = new Supervisor(parts, shared, role, this.#offers, this.#board);
    }
    events.on('run', (change) => this.#noteChange(change));
    events.on('progress', ({ id, blocks }) => {
      this.#progress.set(id, blocks, 1 + Object.keys(blocks).length);
    });
  }

  async start(): Promise<void> {
    await this.#offers.start();
    await this.#board.start();
    await this.#supervisor?.start();
    this.#endSweeps = repeat(
      SWEEP_MILLISECONDS,
      () => this.#sweep(),
      (err) => this.core.log.warn({ err }, 'The queue could not be swept. It will be tried again.'),
    );
  }

  async stop(): Promise<void> {
    await Promise.all([this.#endSweeps?.(), this.#supervisor?.stop()]);
    await this.#pool.stop();
    await this.#offers.close();
    await this.#board.close();
  }

  async cancel(id: string): Promise<boolean> {
    // First, so that it holds wherever the run goes from here.
    if (!(await this.#sharedQueue.askToCancel(id))) return false;
    if (await this.#outcomes.cancelQueued(id)) return true;
    this.#pool.cancel(id);
    this.core.peers.tell('cancel', id);
    return true;
  }

  cancelQueue(flow: string): Promise<void> {
    return this.#outcomes.cancelQueue(flow);
  }

  preview(request: PreviewRequest) {
    return previewIn(this.#pool, request);
  }

  progressOf(id: string) {
    return this.#progress.get(id);
  }

  figures() {
    const { size, workersLost } = this.#pool;
    return { workers: size, running: this.#supervisor?.running ?? 0, workersLost };
  }

  fleet(): Promise<WorkerStatus[]> {
    return this.#board.list();
  }

  #noteChange({ id, flow, status }: RunChange): void {
    if (status !== 'running') this.#progress.delete(id);
    // A start counts too, as only so many of a flow's runs are on offer at once.
    if (!this.core.events.isFromPeer) this.#offers.soon(flow);
  }

  /** Mends what a crash left between the store and BullMQ. One process does it for all. */
  async #sweep(): Promise<void> {
    if (!(await this.#sharedQueue.claimSweep(this.shared.leaseSeconds * 1000))) return;
    const startedAt = performance.now();
    await this.core.store.runs.settleKilled();
    for (const flow of await this.#queue.flowsWaiting()) await this.#offers.now(flow);
    const pause = SWEEP_PAUSES * (performance.now() - startedAt);
    await this.#sharedQueue.sweepAgainIn(Math.max(SWEEP_MILLISECONDS, pause));
  }
}
