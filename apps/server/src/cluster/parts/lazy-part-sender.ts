import type { RunOptions } from '@millrace/engine';
import type { SqlStore } from '@millrace/store';
import type { PartSender } from './part-sender.ts';

/** On a shared store, lets a run send parts to other workers. Nothing is loaded until it does. */
export function lazyPartSender(runId: string, store: SqlStore): RunOptions['sendPart'] {
  const { shared } = store;
  if (!shared) return undefined;
  let opening: Promise<PartSender> | undefined;
  const open = async () => new (await import('./part-sender.ts')).PartSender(runId, store, shared);
  return async (order, signal) => {
    opening ??= open();
    return (await opening).send(order, signal);
  };
}
