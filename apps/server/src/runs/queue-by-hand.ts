import { inTurnOf } from '@millrace/store';
import { countQueued, enqueue, type QueuedRun } from '@millrace/store/server/enqueue';
import type { Caller } from '../access/caller.ts';
import { ApiError } from '../api/api-error.ts';
import type { PublishedFlow } from '../flows/published-flows.ts';
import { newRunId } from '../runner/run-id.ts';
import type { Services } from '../services.ts';

export const MOST_QUEUED_BY_HAND = 1000;

/** Counted apart from other triggers, so that a flood of webhook calls shuts no person out. */
const BY_HAND = ['manual', 'backfill', 'replay'] as const;

type WantedRun = Omit<QueuedRun, 'id' | 'flow' | 'version' | 'actor'> & {
  trigger: (typeof BY_HAND)[number];
};

/** Queues all of the runs or none, and gives their ids. */
export async function queueByHand(
  { store, events }: Services,
  { id: flow, version }: PublishedFlow,
  caller: Caller,
  wanted: readonly WantedRun[],
): Promise<string[]> {
  const runs = wanted.map((run) => ({ ...run, id: newRunId(), flow, version, actor: caller.name }));
  await inTurnOf(store.database, flow, async (transaction) => {
    const queued = await countQueued(transaction, flow, BY_HAND);
    if (queued + runs.length > MOST_QUEUED_BY_HAND) {
      throw new ApiError(
        429,
        `"${flow}" has ${queued} runs waiting that were started by hand, and ${runs.length} more would pass the limit of ${MOST_QUEUED_BY_HAND}. Wait, or cancel some.`,
      );
    }
    for (const run of runs) await enqueue(transaction, run);
  });
  for (const { id } of runs) events.emit('run', { id, flow, status: 'queued' });
  return runs.map(({ id }) => id);
}
