import { type CommittedStage, entriesOf, fieldsFrom } from '@millrace/kit';
import type { RunState } from '../run-state.ts';

/* The store's notes of committed stages name blocks by their kept ids, and a run by their own. */

export function toKeep(committed: CommittedStage, { ids }: RunState): CommittedStage {
  return renamed(committed, (id) => ids.kept(id));
}

/** Those of this job whose later stages are owed. */
export async function committedByJob(run: RunState): Promise<CommittedStage[]> {
  const kept = await run.options.store.runs.committedStages(run.info.flow, run.inputsKey);
  return kept.map((committed) => renamed(committed, (id) => run.ids.present(id)));
}

/** Those of a server's run and its retries. */
export async function committedByTries(originId: string, run: RunState): Promise<CommittedStage[]> {
  const kept = await run.options.store.runs.progressOf(originId);
  return kept.map((committed) => renamed(committed, (id) => run.ids.present(id)));
}

function renamed(committed: CommittedStage, rename: (id: string) => string): CommittedStage {
  const after = fieldsFrom(
    entriesOf(committed.after).map(([id, summary]) => [rename(id), summary]),
  );
  return { ...committed, stage: rename(committed.stage), after };
}
