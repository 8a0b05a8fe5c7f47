import { sleep } from './stand-ins.ts';

interface Retry {
  cause: string;
  /** By `performance.now()`. */
  at: number;
}

/** The reason of a run's signal once its time is up. */
export class RunTimedOut extends Error {
  readonly #limit: string;
  #latestRetryAt = Number.NEGATIVE_INFINITY;

  constructor(seconds: number) {
    super(`The run passed its time limit of ${seconds} seconds.`);
    this.#limit = this.message;
  }

  mention({ cause, at }: Retry): void {
    if (at < this.#latestRetryAt) return;
    this.#latestRetryAt = at;
    const ago = Math.round((performance.now() - at) / 1000);
    this.message = `${this.#limit} Its latest retry began ${ago} s earlier, after this: ${cause}`;
  }
}

const latestRetries = new WeakMap<AbortSignal, Retry>();

/** Like `sleep`, and a run that then passes its time limit names the `cause` in its error. */
export function sleepBeforeRetry(seconds: number, signal: AbortSignal, cause: string) {
  if (!latestRetries.has(signal)) {
    signal.addEventListener('abort', () => {
      const retry = latestRetries.get(signal);
      if (retry && signal.reason instanceof RunTimedOut) signal.reason.mention(retry);
    });
  }
  latestRetries.set(signal, { cause, at: performance.now() });
  return sleep(seconds * 1000, signal);
}
