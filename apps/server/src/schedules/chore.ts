import { setImmediate } from 'node:timers/promises';
import type { Core } from '../services.ts';

export const AT_ONCE = Number.NEGATIVE_INFINITY;
export const NEVER = Number.POSITIVE_INFINITY;

/** A shared store fails for being away, and what fell due meanwhile should be done as it returns. */
export function retryTime({ clock, store }: Pick<Core, 'clock' | 'store'>): number {
  return clock.now() + (store.shared ? 500 : 5000);
}

/** Does a little work, and gives the time at which there is more. */
type Step = () => Promise<number>;

/** Work in the background, a short step at a time, with requests served between the steps. */
export class Chore {
  #isOn = false;
  #isWanted = false;
  #working: Promise<void> | undefined;
  #cancelTimer: (() => void) | undefined;

  constructor(
    private readonly core: Pick<Core, 'clock' | 'log' | 'store'>,
    /** Ends the sentence "Could not ...". */
    private readonly purpose: string,
    private readonly step: Step,
  ) {}

  start(): void {
    this.#isOn = true;
    this.wake();
  }

  /** Any number of calls during a step lead to one more step. */
  wake(): void {
    if (!this.#isOn) return;
    this.#isWanted = true;
    this.#working ??= this.#work();
  }

  /** Resolves once nothing is due. */
  async settled(): Promise<void> {
    await this.#working;
  }

  async stop(): Promise<void> {
    this.#isOn = false;
    await this.#working;
    this.#cancelTimer?.();
  }

  async #work(): Promise<void> {
    const { clock, log } = this.core;
    this.#cancelTimer?.();
    let dueAt = AT_ONCE;
    while (this.#isWanted || dueAt <= clock.now()) {
      // The store answers without leaving the event loop's turn.
      await setImmediate();
      if (!this.#isOn) break;
      this.#isWanted = false;
      dueAt = await this.step().catch((error) => {
        log.error({ err: error }, `Could not ${this.purpose}. It will be tried again.`);
        return retryTime(this.core);
      });
    }
    if (this.#isOn && dueAt !== NEVER) this.#cancelTimer = clock.at(dueAt, () => this.wake());
    this.#working = undefined;
  }
}
