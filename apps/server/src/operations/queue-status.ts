import { z } from '@millrace/kit';
import { kindFigures, recentWaits } from '@millrace/store/server/run-figures';
import type { Caller } from '../access/caller.ts';
import type { Services } from '../services.ts';

const RECENT_MILLISECONDS = 15 * 60_000;

export const flowQueueSchema = z.object({
  flow: z.string(),
  queued: z.int(),
  oldestWaitSeconds: z.number(),
  /** Of runs that started in the last 15 minutes. Null if there were none. */
  recentWait: z.object({ medianSeconds: z.number(), longestSeconds: z.number() }).nullable(),
});

export type FlowQueue = z.output<typeof flowQueueSchema>;

/**
 * The flows that the caller may view whose runs wait, or lately did, the longest wait first. It
 * comes from the store, so every server gives the same.
 */
export async function queuesFor({ store, clock }: Services, caller: Caller): Promise<FlowQueue[]> {
  const now = clock.now();
  const queues = new Map<string, FlowQueue>();
  function queueOf(flow: string): FlowQueue {
    const queue = queues.get(flow) ?? { flow, queued: 0, oldestWaitSeconds: 0, recentWait: null };
    queues.set(flow, queue);
    return queue;
  }

  for (const { flow, count, waitingSince } of await kindFigures(store.database, ['queued'])) {
    const queue = queueOf(flow);
    const seconds = waitingSince ? (now - Date.parse(waitingSince)) / 1000 : 0;
    queue.queued += count;
    queue.oldestWaitSeconds = Math.max(queue.oldestWaitSeconds, seconds);
  }
  const since = new Date(now - RECENT_MILLISECONDS).toISOString();
  for (const [flow, seconds] of await recentWaits(store.database, since)) {
    if (seconds.length > 0) queueOf(flow).recentWait = summaryOf(seconds);
  }
  return [...queues.values()].filter(({ flow }) => caller.mayOnFlow(flow, 'viewer')).sort(byWait);
}

function summaryOf(seconds: readonly number[]): FlowQueue['recentWait'] {
  const sorted = seconds.toSorted((one, other) => one - other);
  return {
    medianSeconds: sorted[Math.floor(sorted.length / 2)] ?? 0,
    longestSeconds: sorted.at(-1) ?? 0,
  };
}

function byWait(one: FlowQueue, other: FlowQueue): number {
  return other.oldestWaitSeconds - one.oldestWaitSeconds || one.flow.localeCompare(other.flow);
}
