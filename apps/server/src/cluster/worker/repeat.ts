import { setTimeout as sleep } from 'node:timers/promises';

/** Does `work` now, and again after each pause. Gives a function that ends that, and waits for it. */
export function repeat(
  pauseMilliseconds: number,
  work: () => Promise<void>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  const stopped = new AbortController();
  const { signal } = stopped;
  async function goRound(): Promise<void> {
    while (!signal.aborted) {
      await work().catch(onError);
      await sleep(pauseMilliseconds, undefined, { signal }).catch(() => undefined);
    }
  }
  const going = goRound();
  return () => {
    stopped.abort();
    return going;
  };
}
