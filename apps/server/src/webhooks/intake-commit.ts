import { setImmediate } from 'node:timers/promises';
import { type Acceptance, acceptCalls, type IncomingCall } from '@millrace/store/server/calls';
import type { Core } from '../services.ts';

/** Keeps one transaction, and so the pause of the request thread, short. */
const LARGEST_GROUP = 200;

interface Waiting {
  call: IncomingCall;
  resolve(acceptance: Acceptance): void;
  reject(error: unknown): void;
}

/** Stores the calls that arrive together in one transaction, and so with one flush to disk. */
export class GroupCommit {
  readonly #waiting: Waiting[] = [];
  #writing: Promise<void> | undefined;

  constructor(private readonly core: Core) {}

  store(call: IncomingCall): Promise<Acceptance> {
    this.#writing ??= this.#writeAll();
    return new Promise((resolve, reject) => this.#waiting.push({ call, resolve, reject }));
  }

  async settled(): Promise<void> {
    await this.#writing;
  }

  async #writeAll(): Promise<void> {
    const { store, clock } = this.core;
    do {
      await setImmediate();
      const group = this.#waiting.splice(0, LARGEST_GROUP);
      try {
        const calls = group.map(({ call }) => call);
        const acceptances = await acceptCalls(store.database, calls, clock.now());
        for (const [at, acceptance] of acceptances.entries()) group[at]?.resolve(acceptance);
      } catch (error) {
        for (const { reject } of group) reject(error);
      }
    } while (this.#waiting.length > 0);
    this.#writing = undefined;
  }
}
