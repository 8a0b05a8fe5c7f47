import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { type Acceptance, acceptCalls, type IncomingCall } from '@millrace/store/server/calls';
import type { ServerCore } from '../services.ts';

/** Keeps one transaction, and so the pause of the request thread, short. */
const LARGEST_GROUP = 200;
/** Enough for a database to restart, and less than most callers wait. */
const DOUBT_MILLISECONDS = 20_000;
const POLL_MILLISECONDS = 200;
/** Of a database that answers, which then refuses these calls for a reason of its own. */
const MOST_RETRIES = 3;

interface Waiting {
  call: IncomingCall;
  resolve(acceptance: Acceptance): void;
  reject(error: unknown): void;
}

/** Stores the calls that arrive together in one transaction, and so with one flush to disk. */
export class GroupCommit {
  readonly #waiting: Waiting[] = [];
  #writing: Promise<void> | undefined;
  #isStopping = false;

  constructor(private readonly core: ServerCore) {}

  store(call: IncomingCall): Promise<Acceptance> {
    this.#writing ??= this.#writeAll();
    return new Promise((resolve, reject) => this.#waiting.push({ call, resolve, reject }));
  }

  /** Calls are still stored, but none waits for a database that is away. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    await this.#writing;
  }

  async #writeAll(): Promise<void> {
    do {
      await setImmediate();
      const group = this.#waiting.splice(0, LARGEST_GROUP);
      try {
        const acceptances = await this.#write(group.map(({ call }) => call));
        for (const [at, acceptance] of acceptances.entries()) group[at]?.resolve(acceptance);
      } catch (error) {
        for (const { reject } of group) reject(error);
      }
    } while (this.#waiting.length > 0);
    this.#writing = undefined;
  }

  /**
   * A database on another machine may commit, and its answer be lost. A caller that got a 503 for
   * a stored call would send it again, so the callers wait until the database can say what it has.
   */
  async #write(calls: readonly IncomingCall[]): Promise<Acceptance[]> {
    const { store, copies, clock } = this.core;
    try {
      return await acceptCalls(store, calls, clock.now());
    } catch (error) {
      if (!store.shared) throw error;
      const doubtful = calls.map((call) => ({ ...call, mayBeStored: true }));
      const deadline = Date.now() + DOUBT_MILLISECONDS;
      let triesLeft = MOST_RETRIES;
      while (triesLeft > 0 && Date.now() < deadline && !this.#isStopping) {
        if (await copies.tryToCatchUp()) {
          triesLeft--;
          const acceptances = await acceptCalls(store, doubtful, clock.now()).catch(
            () => undefined,
          );
          if (acceptances) return acceptances;
        } else await sleep(POLL_MILLISECONDS);
      }
      throw error;
    }
  }
}
