import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';

const RETRY_MILLISECONDS = 500;

/** A process's hold on one job, which BullMQ gives to another once the hold has run out. */
export class Lease {
  readonly #lost = new AbortController();
  #sureUntil = 0;

  constructor(
    private readonly terms: {
      milliseconds: number;
      /** Says whether the job was still this process's. */
      renew(): Promise<boolean>;
      /** The process is ending, and waits for the database no longer. */
      givenUp: AbortSignal;
      log: Logger;
    },
  ) {}

  /** Aborts once the job is known to be another's. Its work must then stop. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  /** `askedAt` is no later than the time from which the database counts the lease. */
  noteRenewal(askedAt: number): void {
    // Half, as the machine that finds a lease run out goes by its own clock.
    this.#sureUntil = askedAt + this.terms.milliseconds / 2;
  }

  lose(): void {
    this.#lost.abort();
  }

  /** Asks the database where there is doubt, as after a pause, and waits for it if it is away. */
  async isHeld(): Promise<boolean> {
    if (this.lost.aborted) return false;
    const askedAt = Date.now();
    if (askedAt < this.#sureUntil) return true;
    if (await this.persist(this.terms.renew)) this.noteRenewal(askedAt);
    else this.lose();
    return !this.lost.aborted;
  }

  /** Repeats `work` until the database takes it, so it must be safe to repeat. */
  async persist<T>(work: () => Promise<T>): Promise<T> {
    for (let tries = 0; ; tries++) {
      try {
        return await work();
      } catch (err) {
        if (this.terms.givenUp.aborted) throw err;
        if (tries === 0) this.terms.log.warn({ err }, 'The store failed. It will be tried again.');
        await sleep(RETRY_MILLISECONDS);
      }
    }
  }
}
