import { type CommittedStage, getField, isFields } from '@millrace/kit';
import { committedByJob, committedByTries } from './commit/committed-stages.ts';
import { stagesLeft } from './earlier-tries.ts';
import type { StageReport } from './report.ts';
import { type FlowStage, owedStages, runStages, withTables } from './run-stages.ts';
import type { RunState } from './run-state.ts';
import type { Node } from './stage-services.ts';
import { lockOf } from './sync/source-sync.ts';

/** Whether one run of a block can be at odds with another, as with a pointer or a file. */
export function keepsState({ role, traits, spec }: Node): boolean {
  const writes = spec.kind === 'sink' && !traits.returns && !traits.responds;
  return role === 'run' && (!!traits.incremental || writes);
}

/** Takes the locks that keep two runs of one job apart. Throws if another run has them. */
export async function lockRun(stages: readonly FlowStage[], run: RunState): Promise<void> {
  const nodes = stages.flatMap((stage) => stage.nodes);
  if (nodes.some((node) => keepsState(node) || node.after.length > 0))
    await run.recovery.lock(`job of "${run.info.flow}" with these inputs (${run.inputsKey})`);
  if (!run.movesPointers) return;
  for (const { sync } of run.syncsOf(nodes)) await run.recovery.lock(lockOf(sync));
}

/** Does what earlier runs left undone, and then the run's own stages. */
export async function conduct(stages: readonly FlowStage[], run: RunState): Promise<StageReport[]> {
  const { store, stage, served, onStageEnd } = run.options;
  await run.recovery.atStart();
  const progress = served ? await committedByTries(served.originId, run) : [];
  const left = stagesLeft(run.flow, stages, progress);
  if (run.movesPointers) await settleMode(left, run);

  run.notesCommits =
    run.movesPointers &&
    stage === undefined &&
    run.flow.nodes.some(({ after }) => after.length > 0);
  if (progress.length > 0) return carryOn(left, progress, run);
  if (!run.notesCommits) return runStages(stages, run, onStageEnd);

  const retried = await retryOwedStages(run);
  if (retried.some(isUnfinished)) return retried;
  await store.runs.forgetCommittedStages(run.info.flow, run.inputsKey);
  run.originId = served?.originId;
  run.startAfresh();

  const reports = await runStages(stages, run, onStageEnd);
  if (!reports.some(isUnfinished))
    await store.runs.forgetCommittedStages(run.info.flow, run.inputsKey);
  return reports;
}

/** Runs the stages that earlier tries of a server's run have `left`. */
async function carryOn(
  left: readonly FlowStage[],
  progress: readonly CommittedStage[],
  run: RunState,
): Promise<StageReport[]> {
  const { store, onStageEnd } = run.options;
  const stages = withTables(run.flow, left);
  const running = new Set(stages.flatMap(({ nodes }) => nodes));
  const earlier = progress.map(({ stage, after, variables, reply }): StageReport => {
    run.showCommitted(after, variables);
    for (const node of run.flow.nodes) {
      const summary = getField(after, node.id);
      if (isFields(summary) && !running.has(node)) run.tallyOf(node).restoreAfter(summary);
    }
    const report = { id: stage, blocks: Object.keys(after), ...(reply && { reply }) };
    return { ...report, status: 'skipped', reason: 'An earlier try committed it.' };
  });
  for (const report of earlier) onStageEnd?.(report);

  // What a later run of the job owes is not this one's to settle.
  const owing = await committedByJob(run);
  run.notesCommits &&= owing.length > 0 && owing.every(({ originId }) => originId === run.originId);
  const reports = await runStages(stages, run, onStageEnd);
  if (run.notesCommits && !reports.some(isUnfinished))
    await store.runs.forgetCommittedStages(run.info.flow, run.inputsKey);
  return [...earlier.filter(({ id }) => !reports.some((report) => report.id === id)), ...reports];
}

function isUnfinished({ status }: StageReport): boolean {
  return status === 'failed' || status === 'cancelled';
}

/** A full run stays owed from the moment it begins until it commits. */
async function settleMode(stages: readonly FlowStage[], run: RunState): Promise<void> {
  const { pointers } = run.options.store;
  const syncs = run.syncsOf(stages.flatMap(({ nodes }) => nodes));
  for (const { sync } of syncs) {
    if (run.info.mode === 'full' || !(await pointers.isFullRunOwed(sync))) continue;
    run.info.mode = 'full';
    run.notes.push(`This is a full run, as one was owed for "${run.ids.present(sync.block)}".`);
    run.startAfresh();
  }
  if (run.info.mode === 'full') for (const { sync } of syncs) await pointers.oweFullRun(sync);
}

async function retryOwedStages(run: RunState): Promise<StageReport[]> {
  const committed = await committedByJob(run);
  const owed = owedStages(run.flow, new Set(committed.flatMap(({ after }) => Object.keys(after))));
  if (owed.length === 0) return [];
  if (run.options.discardPending) {
    run.notes.push(`Gave up the stages that an earlier run owed: ${namesOf(owed)}.`);
    return [];
  }
  for (const { after, variables } of committed) run.showCommitted(after, variables);
  run.originId = committed[0]?.originId;
  const reports = await runStages(owed, run);
  run.notes.push(
    reports.some(isUnfinished)
      ? `An earlier run still owes ${namesOf(owed)}, so nothing new was read. --discard-pending gives that up.`
      : `First ran what an earlier run owed: ${namesOf(owed)}.`,
  );
  return reports;
}

function namesOf(stages: readonly FlowStage[]): string {
  return stages.map(({ id }) => `"${id}"`).join(', ');
}
