import type { Sync } from '@millrace/kit';
import type { RunState } from '../run-state.ts';
import type { SourceSync } from './source-sync.ts';

/**
 * Syncs that fed this source's outputs, and that no run will read again: their block has been
 * renamed with no `was`, or its scope is now made of other values. A first run in their place would send the
 * outputs every record a second time.
 */
export async function orphanedSyncs(source: SourceSync, run: RunState): Promise<Sync[]> {
  const { flow, block } = source.sync;
  const isGone = (id: string) =>
    !run.flow.nodes.some((node) => node.stateId === id && node.traits.incremental);
  return (await run.earlierWirings())
    .filter(({ wiring }) => source.sharesOutputWith(wiring))
    .filter(({ wiring, ...sync }) =>
      sync.block === block
        ? wiring.scope.join('\n') !== source.wiring.scope.join('\n')
        : isGone(sync.block),
    )
    .map(({ block, syncKey }) => ({ flow, block, syncKey }));
}
