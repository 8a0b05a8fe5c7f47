import { EventEmitter, once } from 'node:events';
import { DEFAULT_LIMITS } from '@millrace/kit';
import type { SharedDatabase } from '@millrace/store';
import { type PartTry, SqlParts } from '@millrace/store/server/parts';
import { Pool, patienceFor, type Task } from '../../runner/pool.ts';
import type { RunCore } from '../../runner/run-core.ts';
import { JobTaker } from '../worker/job-taker.ts';
import type { Lease } from '../worker/lease.ts';
import { repeat } from '../worker/repeat.ts';
import { MOST_TRIES, PART_QUEUE } from './part-queue.ts';

const DEFAULT_PARTS_AT_ONCE = 4;
/** Parts mostly wait, and each child process costs a start and connections to the store. */
const PARTS_IN_A_PROCESS = 4;

type Outcome = 'read' | 'stopped' | { cause: string; isItsFault: boolean };

/** A worker's side: it takes parts from the queue, and has child processes read them. */
export class PartTaker {
  /** Its own, as the runs that wait for parts may fill theirs. */
  readonly pool: Pool;
  readonly #parts: SqlParts;
  readonly #jobs: JobTaker<unknown>;
  readonly #room = new EventEmitter().setMaxListeners(0);
  #endSweeps: (() => Promise<void>) | undefined;
  #isStopping = false;

  constructor(
    private readonly core: RunCore,
    private readonly shared: SharedDatabase,
  ) {
    const { parts: slots = DEFAULT_PARTS_AT_ONCE } = core.settings;
    const workers = Math.min(core.settings.workers, Math.ceil(slots / PARTS_IN_A_PROCESS));
    this.#parts = new SqlParts(core.store);
    this.pool = new Pool(core, () => this.#room.emit('room'), { workers });
    this.#jobs = new JobTaker({
      shared,
      queue: PART_QUEUE,
      slots,
      log: core.log,
      work: ({ id = '' }, lease) => this.#take(id, lease),
    });
  }

  get reading(): number {
    return this.#jobs.load;
  }

  async start(): Promise<void> {
    await this.#jobs.start();
    this.#endSweeps = repeat(
      this.shared.leaseSeconds * 1000,
      () => this.#parts.removeAbandoned(),
      (err) => this.core.log.debug({ err }, 'Abandoned parts could not be removed.'),
    );
  }

  /** What it was reading goes back on the queue. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    this.#room.emit('room');
    this.#jobs.giveUp();
    await Promise.all([this.#jobs.close(), this.pool.stop(), this.#endSweeps?.()]);
  }

  /** Throws to have the job delivered again. */
  async #take(id: string, lease: Lease): Promise<void> {
    const part = await lease.persist(() => this.#parts.take(id));
    if (!part) return;
    const losses = part.try - 1 - part.excused;
    if (losses >= MOST_TRIES) {
      const failure = `${MOST_TRIES} workers were lost while they read one part of the source.`;
      return this.#parts.end(part, { failure });
    }
    const outcome = await this.#read(part, losses);
    if (outcome === 'read') return;
    if (outcome === 'stopped') {
      await this.#parts.excuse(part);
      throw new Error('The worker that read a part of the source was stopped.');
    }
    const failure = `The worker that read a part of the source ${outcome.cause}`;
    if (!outcome.isItsFault) throw new Error(failure);
    await this.#parts.end(part, { failure });
  }

  #read(part: PartTry, losses: number): Promise<Outcome> {
    return new Promise((resolve) => {
      const task: Task = {
        order: { type: 'part', id: `${part.id}/${part.try}`, part },
        // The flow's own limit is sealed, and a stuck part holds up only its own run.
        patienceSeconds: 10 * patienceFor(DEFAULT_LIMITS),
        // So that a part which brings its process down takes no others with it again.
        runsAlone: losses >= 2,
        onReport: () => resolve('read'),
        onLost: (loss, wasAlone) =>
          resolve(
            loss ? { cause: loss.cause, isItsFault: wasAlone && !loss.mayBeChance } : 'stopped',
          ),
      };
      void this.#start(task).then((hasStarted) => hasStarted || resolve('stopped'));
    });
  }

  async #start(task: Task): Promise<boolean> {
    while (!this.#isStopping) {
      if (this.pool.start(task)) return true;
      await once(this.#room, 'room');
    }
    return false;
  }
}
