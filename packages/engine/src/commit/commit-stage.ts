import type { Stage } from '@millrace/flow';
import { type ConfiguredBlock, fieldsFrom } from '@millrace/kit';
import { AlreadyRunningError } from '../locks.ts';
import type { RunState } from '../run-state.ts';
import type { StageServices } from '../stage-services.ts';
import type { Step } from '../steps/step.ts';
import { orphanedSyncs } from '../sync/orphans.ts';
import { committedByTries, toKeep } from './committed-stages.ts';
import { prepareOutputs } from './prepare.ts';

/** Prepare, intend, publish, advance. A failure before the intent changes nothing. */
export async function commitStage(
  stage: Stage<ConfiguredBlock>,
  steps: readonly Step[],
  { run, journal, signal }: StageServices,
): Promise<void> {
  await refuseRepeat(stage, run);
  const prepared = await prepareOutputs(steps);
  signal.throwIfAborted();

  const after = fieldsFrom(stage.nodes.map((node) => [node.id, run.tallyOf(node).toAfter()]));
  const written = stage.nodes.flatMap(
    ({ namespace, traits }) => (namespace === '' && traits.writes) || [],
  );
  const variables = fieldsFrom(written.map((name) => [name, run.variablesOf('').get(name)]));
  const syncs = run.movesPointers ? run.syncsOf(steps.map(({ node }) => node)) : [];
  const isFull = syncs.length > 0 && run.info.mode === 'full';
  const orphans = isFull ? await Promise.all(syncs.map((sync) => orphanedSyncs(sync, run))) : [];
  // A later stage that fails for want of changes must not hold up the run that has some.
  const sources = stage.nodes.filter((node) => run.syncs.has(node));
  const isIdle =
    !isFull && sources.length > 0 && sources.every((node) => run.tallyOf(node).sent === 0);
  const { reply } = journal;
  if (reply.given) reply.given = run.redactReply(reply.given);
  const committed = () =>
    toKeep(
      {
        stage: stage.id,
        after: run.redactFields(after),
        variables: run.redactFields(variables),
        originId: run.originId,
        reply: reply.given,
      },
      run,
    );
  await journal.commit({
    ...prepared,
    syncs: [...syncs.map(({ sync }) => sync), ...orphans.flat()],
    isFull,
    renewedBlocks: isFull ? stage.nodes.map(({ stateId }) => stateId) : [],
    committedStage: run.notesCommits && !isIdle ? committed() : null,
    progress: run.originId === undefined ? undefined : committed(),
  });
  run.showCommitted(after, variables);
}

/**
 * Another run may have finished the pending commit of an earlier try since this one began. The
 * run then goes back in the queue, and its next try skips the stage.
 */
async function refuseRepeat({ id }: Stage<ConfiguredBlock>, run: RunState): Promise<void> {
  if (run.originId === undefined || run.originId !== run.options.served?.originId) return;
  const progress = await committedByTries(run.originId, run);
  if (!progress.some(({ stage }) => stage === id)) return;
  throw new AlreadyRunningError(`Another run has just committed "${id}".`, run.info.id);
}
