import type { CheckedFlow } from '@millrace/flow';
import { type CommittedStage, type ConfiguredBlock, FatalError } from '@millrace/kit';
import type { FlowStage } from './run-stages.ts';
import { isOutput } from './sync/source-sync.ts';

/**
 * Those of `stages` that no earlier try of a server's run has committed. A stage is known by its
 * blocks' ids, so this throws where an edit leaves it unclear whether an output has been written.
 */
export function stagesLeft(
  flow: CheckedFlow<ConfiguredBlock>,
  stages: readonly FlowStage[],
  progress: readonly CommittedStage[],
): FlowStage[] {
  const done = new Set(progress.flatMap(({ after }) => Object.keys(after)));
  const isDone = ({ nodes }: FlowStage) => nodes.some(({ id }) => done.has(id));

  const gone = progress.find(({ after }) => !flow.nodes.some(({ id }) => Object.hasOwn(after, id)));
  if (gone) throw unclear(`the stage of "${gone.stage}", whose blocks the flow no longer has`);
  const added = stages
    .filter(isDone)
    .flatMap(({ nodes }) => nodes)
    .find((node) => isOutput(node) && !done.has(node.id));
  if (added) throw unclear(`the stage that "${added.id}" is now in, but without that block`);
  return stages.filter((stage) => !isDone(stage));
}

function unclear(committed: string): FatalError {
  return new FatalError(
    `An earlier try committed ${committed}. Going on could repeat or skip its work. Undo that edit and retry, or start a new run.`,
  );
}
