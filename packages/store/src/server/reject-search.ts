import { setImmediate } from 'node:timers/promises';
import type { KeptReject, RejectFilter } from '@millrace/kit';
import { inChunks } from '../rows.ts';
import type { SqlStore } from '../sql-store.ts';
import type { Database, RejectRow } from '../tables.ts';

/*
 * A flow may have millions of rejects, and no index serves most filters. These look through a few
 * at a time, and let the thread do other work in between.
 */

const LOOKED_AT_ONCE = 2000;
const READ_AT_ONCE = 100;

export type FlowRejectFilter = RejectFilter & { flow: string };
export type FoundReject = Pick<RejectRow, 'id' | 'sequence'>;

/** Those that match, in the order in which they were met. `after` is a `sequence`. */
async function* searchRejects(
  database: Database,
  { flow, block, runId, inputsKey, ids, all }: FlowRejectFilter,
  after = '',
): AsyncIterable<FoundReject[]> {
  let candidates = database
    .selectFrom('rejects')
    .select(['id', 'sequence', 'flow', 'status', 'block', 'run_id', 'inputs_key'])
    .orderBy('sequence')
    .limit(LOOKED_AT_ONCE);
  if (ids) candidates = candidates.where('id', 'in', ids);
  else if (runId !== undefined) candidates = candidates.where('run_id', '=', runId);
  else if (!all) candidates = candidates.where('flow', '=', flow).where('status', '=', 'open');

  for (let reached = after; ; await setImmediate()) {
    const rows = await candidates.where('sequence', '>', reached).execute();
    const found = rows.filter(
      (row) =>
        row.flow === flow &&
        (all || row.status === 'open') &&
        row.block === (block ?? row.block) &&
        row.run_id === (runId ?? row.run_id) &&
        row.inputs_key === (inputsKey ?? row.inputs_key),
    );
    if (found.length > 0) yield found;
    const last = rows[LOOKED_AT_ONCE - 1];
    if (!last) return;
    reached = last.sequence;
  }
}

/** The first `limit` that match. */
export async function firstRejects(
  database: Database,
  filter: FlowRejectFilter,
  limit: number,
  after?: string,
): Promise<FoundReject[]> {
  const first: FoundReject[] = [];
  for await (const found of searchRejects(database, filter, after)) {
    first.push(...found);
    if (first.length >= limit) break;
  }
  return first.slice(0, limit);
}

export async function* readRejects(
  { rejects }: SqlStore,
  found: readonly FoundReject[],
): AsyncIterable<KeptReject[]> {
  for (const chunk of inChunks(found, READ_AT_ONCE)) {
    yield* rejects.pages({ ids: chunk.map(({ id }) => id), all: true });
    await setImmediate();
  }
}

export async function* rejectPages(
  store: SqlStore,
  filter: FlowRejectFilter,
): AsyncIterable<KeptReject[]> {
  for await (const found of searchRejects(store.database, filter)) yield* readRejects(store, found);
}

/** Gives how many were open. */
export async function dismissRejects(store: SqlStore, filter: FlowRejectFilter): Promise<number> {
  let dismissed = 0;
  for await (const found of searchRejects(store.database, { ...filter, all: false })) {
    for (const chunk of inChunks(found)) {
      dismissed += await store.rejects.dismiss({ ids: chunk.map(({ id }) => id) });
      await setImmediate();
    }
  }
  return dismissed;
}
