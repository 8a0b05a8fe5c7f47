import { readPart } from '@millrace/engine/read-part';
import { FatalError } from '@millrace/kit';
import { type PartTry, SqlParts } from '@millrace/store/server/parts';
import type { WorkerHost } from '../../worker/host.ts';
import type { PartOrder } from '../../worker/messages.ts';

/** How soon a part that is no longer wanted stops. */
const CHECK_MILLISECONDS = 1000;

/** In a worker's child process. If this throws, the store has failed. */
export async function readSentPart({ id, part }: PartOrder, host: WorkerHost): Promise<void> {
  const parts = new SqlParts(host.store);
  const unwanted = new AbortController();
  const check = async () => (await parts.isCurrent(part)) || unwanted.abort();
  const watch = setInterval(check, CHECK_MILLISECONDS);
  try {
    await copyChunks(part, parts, host, unwanted.signal);
  } catch (error) {
    if (error instanceof FatalError) await parts.end(part, { failure: error.message });
    else if (!unwanted.signal.aborted) throw error;
  } finally {
    clearInterval(watch);
  }
  host.report({ type: 'partRead', id });
}

async function copyChunks(part: PartTry, parts: SqlParts, host: WorkerHost, signal: AbortSignal) {
  const order = await parts.orderOf(part);
  if (order === undefined) return;
  await host.withOptions(async (options) => {
    let chunks = 0;
    for await (const chunk of readPart(order, options, signal)) {
      await parts.addChunk(part, chunks++, chunk);
    }
    await parts.end(part, { chunks });
  });
}
