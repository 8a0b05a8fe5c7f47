import { type CheckedFlow, FlowError, reachable, type Stage, suggest } from '@millrace/flow';
import type { ConfiguredBlock } from '@millrace/kit';
import type { RunOptions } from './options.ts';
import type { StageReport } from './report.ts';
import type { RunState } from './run-state.ts';
import { StageRun } from './stage-run.ts';
import type { Node } from './stage-services.ts';
import type { Step } from './steps/step.ts';

type Flow = CheckedFlow<ConfiguredBlock>;
export type FlowStage = Stage<ConfiguredBlock>;

/** Stages run side by side, each as soon as those that it needs have committed. */
export function runStages(
  stages: readonly FlowStage[],
  run: RunState,
  onEnd?: RunOptions['onStageEnd'],
): Promise<StageReport[]> {
  // Last to first, so that a table's reader exists before the stage that fills it is linked.
  const stepOf = new Map<Node, Step>();
  const stageRuns = stages.toReversed().map((stage) => new StageRun(stage, run, stepOf));

  const reports = new Map<FlowStage, Promise<StageReport>>();
  async function runWhenReady(stageRun: StageRun): Promise<StageReport> {
    const earlier = [...stageRun.stage.needs].flatMap((needed) => reports.get(needed) ?? []);
    const unfinished = (await Promise.all(earlier)).find(({ status }) => status !== 'succeeded');
    if (!unfinished) return stageRun.execute();
    const fate = unfinished.status === 'failed' ? 'failed' : `was ${unfinished.status}`;
    return stageRun.skip(`The stage of "${unfinished.id}" ${fate}.`);
  }
  const announce = (report: StageReport) => {
    onEnd?.(report);
    return report;
  };
  for (const stageRun of stageRuns.reverse()) {
    reports.set(stageRun.stage, runWhenReady(stageRun).then(announce));
  }
  // A run that was taken over has ended only when all of its stages have let go.
  return Promise.all(reports.values()).finally(() => Promise.allSettled(reports.values()));
}

/** All of them, or one stage alone, or those that a replay reaches. */
export function chosenStages(
  flow: Flow,
  { stage, replay }: Pick<RunOptions, 'stage' | 'replay'>,
): FlowStage[] {
  if (replay) {
    const entries = flow.nodes.filter(({ id }) => replay.blocks.has(id));
    return withTables(flow, withFollowers(flow, stagesOf(flow, entries)));
  }
  if (stage === undefined) return flow.stages;
  const chosen = flow.nodes.find(({ id }) => id === stage);
  if (chosen) return withTables(flow, stagesOf(flow, [chosen]));
  const hint = suggest(stage, flow.document.blocks.keys());
  throw new FlowError([{ message: `The flow has no block "${stage}".${hint}` }]);
}

/** The stages that an earlier run should have gone on to, after those that it committed. */
export function owedStages(flow: Flow, committed: ReadonlySet<string>): FlowStage[] {
  const isDone = (stage: FlowStage) => stage.nodes.some(({ id }) => committed.has(id));
  const owed = new Set<FlowStage>();
  for (const stage of flow.stages) {
    const earlier = orderedAfter(flow, stage);
    const isReady = earlier.length > 0 && earlier.every((each) => isDone(each) || owed.has(each));
    if (isReady && !isDone(stage)) owed.add(stage);
  }
  return withTables(flow, owed);
}

function orderedAfter(flow: Flow, stage: FlowStage): FlowStage[] {
  return stagesOf(
    flow,
    stage.nodes.flatMap(({ after }) => after),
  );
}

function stagesOf(flow: Flow, nodes: readonly Node[]): FlowStage[] {
  if (nodes.length === 0) return [];
  return flow.stages.filter((stage) => stage.nodes.some((node) => nodes.includes(node)));
}

/** Adds the stages that come after these and no others, such as a reload after a write. */
function withFollowers(flow: Flow, stages: readonly FlowStage[]): Set<FlowStage> {
  const wanted = new Set(stages);
  for (const stage of flow.stages) {
    const earlier = orderedAfter(flow, stage);
    const follows = earlier.length > 0 && earlier.every((each) => wanted.has(each));
    if (follows && !stage.nodes.some(({ traits }) => traits.incremental)) wanted.add(stage);
  }
  return wanted;
}

export function withTables(flow: Flow, stages: Iterable<FlowStage>): FlowStage[] {
  const wanted = reachable(stages, (stage) => {
    const tables = stage.nodes
      .flatMap(({ inputs }) => inputs)
      .filter(({ input }) => input === 'table');
    return stagesOf(
      flow,
      tables.map(({ from }) => from),
    );
  });
  return flow.stages.filter((stage) => wanted.has(stage));
}
