import { setMaxListeners } from 'node:events';
import type { Value } from '@millrace/kit';
import { pMapIterable } from 'p-map';
import type { FinishedPart } from '../options.ts';

export interface Pace {
  /** Parts that are being read. */
  atOnce: number;
  /** Those, and the ones that wait for their turn. */
  ahead: number;
}

/** Reads several parts at once, and gives each whole, in order. None outlasts the iteration. */
export async function* partsInOrder(
  parts: readonly Value[],
  read: (part: Value, signal: AbortSignal) => Promise<FinishedPart>,
  { atOnce, ahead }: Pace,
  outer: AbortSignal,
): AsyncIterable<FinishedPart> {
  const ending = new AbortController();
  const signal = AbortSignal.any([outer, ending.signal]);
  setMaxListeners(0, signal);
  const unused = new Set<Promise<FinishedPart>>();
  const discards: Promise<void>[] = [];

  /** The next part does not wait for it. A part that failed has nothing to discard. */
  function discard(reading: Promise<FinishedPart>): void {
    unused.delete(reading);
    discards.push(reading.then((finished) => finished.discard()).catch(() => undefined));
  }

  async function start(part: Value) {
    signal.throwIfAborted();
    const reading = read(part, signal);
    unused.add(reading);
    return { reading, finished: await reading };
  }

  try {
    const options = { concurrency: atOnce, backpressure: ahead };
    for await (const { reading, finished } of pMapIterable(parts, start, options)) {
      yield finished;
      discard(reading);
    }
  } finally {
    ending.abort();
    for (const reading of unused) discard(reading);
    await Promise.all(discards);
  }
}
