import { unlessTaken } from '../cluster/one-server.ts';
import type { Core } from '../services.ts';
import type { RetentionLimits } from './retention-limits.ts';
import { Sweep } from './sweep.ts';

const AGE_INTERVAL = 3600 * 1000;
/** The store grows only while runs come in, so its size is looked at this soon after one. */
const SIZE_DELAY = 10_000;

/** Keeps history within its age and size. */
export class Retention {
  readonly #stopping = new AbortController();
  #next: { time: number; callOff(): void } | undefined;
  #sweeping: Promise<void> | undefined;
  #ageDueAt = 0;
  #sizeDelay = SIZE_DELAY;
  #hasNewRuns = false;
  #hasWarned = false;

  constructor(
    private readonly core: Core,
    private readonly limits: RetentionLimits,
  ) {}

  start(): void {
    this.core.events.on('run', this.#noteRun).on('directRuns', this.#noteRun);
    this.#sweepBy(this.core.clock.now() + SIZE_DELAY);
  }

  async stop(): Promise<void> {
    this.core.events.off('run', this.#noteRun).off('directRuns', this.#noteRun);
    this.#stopping.abort();
    this.#next?.callOff();
    await this.#sweeping;
  }

  readonly #noteRun = (): void => {
    if (this.#hasNewRuns) return;
    this.#hasNewRuns = true;
    if (!this.#sweeping) this.#sweepBy(this.core.clock.now() + this.#sizeDelay);
  };

  #sweepBy(time: number): void {
    if (this.#stopping.signal.aborted || (this.#next && this.#next.time <= time)) return;
    this.#next?.callOff();
    const callOff = this.core.clock.at(time, () => {
      this.#next = undefined;
      this.#hasNewRuns = false;
      this.#sweeping = this.#sweep().then(() => {
        this.#sweeping = undefined;
        this.#sweepBy(this.#ageDueAt);
        if (this.#hasNewRuns) this.#sweepBy(this.core.clock.now() + this.#sizeDelay);
      });
    });
    this.#next = { time, callOff };
  }

  async #sweep(): Promise<void> {
    const { store, clock, log } = this.core;
    const { signal } = this.#stopping;
    const sweep = new Sweep(store.database, this.limits, clock.now(), signal);
    try {
      const isAgeDue = clock.now() >= this.#ageDueAt;
      // In case it does not get its turn.
      if (isAgeDue) this.#ageDueAt = clock.now() + SIZE_DELAY;
      await unlessTaken(store, 'history', async () => {
        if (isAgeDue) {
          this.#ageDueAt = clock.now() + AGE_INTERVAL;
          this.#hasWarned = false;
          await sweep.byAge();
        }
        if (!(await sweep.bySize())) this.#warnOfSize();
      });
    } catch (error) {
      if (!signal.aborted) log.error({ err: error }, 'Could not prune history.');
    }
    // Each sweep meets the runs that must stay again, so many of them call for a longer rest.
    this.#sizeDelay = SIZE_DELAY + sweep.kept;
    if (sweep.removed > 0) log.info({ runs: sweep.removed }, 'Pruned history.');
  }

  #warnOfSize(): void {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    this.core.log.warn(
      { megabytes: this.limits.megabytes },
      'The store is over MILLRACE_HISTORY_MEGABYTES, and no more runs may go. Raise it, or close open rejects.',
    );
  }
}
