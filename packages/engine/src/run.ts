import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import {
  BlockIds,
  type CheckedFlow,
  checkFlow,
  FlowError,
  type FlowSource,
  LONGEST_SECONDS,
  resolveInputs,
} from '@millrace/flow';
import {
  type ConfiguredBlock,
  messageOf,
  type RunInfo,
  type RunStatus,
  RunTakenOver,
  RunTimedOut,
} from '@millrace/kit';
import { conduct, lockRun } from './conduct.ts';
import { recordsIn, writeReport } from './history.ts';
import { AlreadyRunningError } from './locks.ts';
import type { RunOptions } from './options.ts';
import type { RunError, RunResult, StageReport } from './report.ts';
import { RunCancelled, runErrorOf } from './run-error.ts';
import { chosenStages, type FlowStage, runStages } from './run-stages.ts';
import { RunState } from './run-state.ts';

const PROGRESS_MILLISECONDS = 200;

/**
 * Throws a `FlowError` if the flow or the call is wrong, and an `AlreadyRunningError` if another
 * run is doing the same job. Any later failure is in the result, but for `RunTakenOver`.
 */
export async function executeFlow(source: FlowSource, options: RunOptions): Promise<RunResult> {
  const blockIdsOf = (flow: string) => BlockIds.ifFound(() => source.resolve(flow), options.blocks);
  return executeChecked(checkFlow(source, options.blocks), { blockIdsOf, ...options });
}

/** For a flow that is run many times. A server's run that throws is left for the server to end. */
export async function executeChecked(
  flow: CheckedFlow<ConfiguredBlock>,
  options: RunOptions,
): Promise<RunResult> {
  const { inputs, stages } = checkCall(flow, options);
  const { served } = options;
  const info: RunInfo = {
    id: served?.id ?? randomUUID(),
    flow: flow.id,
    mode: options.mode ?? 'incremental',
    trigger:
      served?.trigger ?? (options.replay ? 'replay' : options.window ? 'backfill' : 'manual'),
    startedAt: new Date().toISOString(),
    ...(served?.scheduledFor && { scheduledFor: served.scheduledFor }),
  };
  const interruption = interruptionOf(options, options.timeoutSeconds ?? flow.document.timeout);
  const thisTry = { id: info.id, flow: flow.id, tries: served?.tries };
  const store = options.store.fencedFor(thisTry, interruption.fail);
  const run = new RunState(flow, info, inputs, { ...options, store }, interruption.signal);
  const showProgress = async () => options.onProgress?.(run.blockReports());
  const progress =
    options.onProgress &&
    setInterval(() => showProgress().catch(interruption.fail), PROGRESS_MILLISECONDS);
  try {
    if (options.preview !== undefined) return resultOf(run, await runStages(stages, run));
    return await runAndRecord(stages, run);
  } finally {
    clearInterval(progress);
    interruption.dispose();
    // What cannot be removed now is tried again as the next run ends.
    await store.carrier?.release().catch(() => undefined);
  }
}

type Call = Pick<RunOptions, 'inputs' | 'stage' | 'replay' | 'window' | 'mode'>;

/** Throws a `FlowError` if a flow cannot be run in this way. */
export function checkCall(flow: CheckedFlow<ConfiguredBlock>, call: Call) {
  const { inputs, problems } = resolveInputs(flow.document.inputs, call.inputs ?? {});
  const stages = chosenStages(flow, call);
  if (call.window) problems.push(...windowProblems(stages, call));
  if (problems.length > 0) throw new FlowError(problems);
  return { inputs, stages };
}

function windowProblems(stages: readonly FlowStage[], { mode }: Call): { message: string }[] {
  const ways = stages
    .flatMap(({ nodes }) => nodes)
    .flatMap(({ traits }) => traits.incremental?.by ?? []);
  if (mode === 'full') return [{ message: 'A run over a window cannot also be a full run.' }];
  if (ways.length > 0 && ways.every((way) => way === 'field')) return [];
  return [{ message: 'A window needs incremental sources that each follow a field.' }];
}

async function runAndRecord(stages: readonly FlowStage[], run: RunState): Promise<RunResult> {
  const {
    store: { runs },
    served,
  } = run.options;
  const { id, flow, mode, trigger, startedAt } = run.info;
  await runs.begin({
    id,
    flow,
    mode,
    trigger,
    startedAt,
    inputs: run.inputs,
    inputsKey: run.inputsKey,
  });

  let result: RunResult;
  try {
    await lockRun(stages, run);
    result = resultOf(run, await conduct(stages, run));
  } catch (error) {
    // A late comer fails in many ways, none of which is the run's failure.
    await run.options.store.checkFence?.();
    if (error instanceof AlreadyRunningError && !served && run.notes.length === 0) {
      await runs.withdraw(id);
      throw error;
    }
    result = resultOf(run, [], runErrorOf(error, run));
  }
  await run.options.beforeEnd?.();
  if (served) throwIfOnlyHeldUp(result);

  const report = writeReport(result);
  const wroteRecords = run.flow.nodes.some(
    (node) => node.spec.kind === 'sink' && !node.traits.responds && run.tallyOf(node).sent > 0,
  );
  const ending = {
    status: result.status,
    mode: result.mode,
    error: result.error?.message,
    wroteRecords,
    records: recordsIn(result, run.options.blocks),
    report,
  };
  // What has committed stands, so a store that has just filled up does not change the status.
  await runs.end(id, ending).catch((error) => {
    if (served || error instanceof RunTakenOver) throw error;
    result.notes.push(`Could not record the run: ${messageOf(error)}`);
  });
  return result;
}

/** Another try would repeat the calls of a stage that failed for a reason of its own. */
function throwIfOnlyHeldUp({ error, stages }: RunResult): void {
  if (!error?.heldBy || stages.some((stage) => stage.error && !stage.error.heldBy)) return;
  throw new AlreadyRunningError(error.cause, error.heldBy);
}

function resultOf(run: RunState, stages: StageReport[], failure?: RunError): RunResult {
  const { id, flow, mode, startedAt } = run.info;
  const error = failure ?? stages.find((stage) => stage.error)?.error;
  return {
    id,
    flow,
    status: error ? 'failed' : statusOf(stages, run),
    mode,
    startedAt,
    seconds: (Date.now() - Date.parse(startedAt)) / 1000,
    blocks: run.blockReports(),
    ...(error && { error }),
    stages,
    notes: run.notes.map((note) => run.redact(note)),
    output: run.output,
    rejects: run.rejects,
  };
}

function interruptionOf({ signal }: RunOptions, timeoutSeconds: number | undefined) {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const cancel = () => controller.abort(new RunCancelled());
  const timeOut = (seconds: number) => controller.abort(new RunTimedOut(seconds));

  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);
  const hasLimit =
    timeoutSeconds !== undefined && timeoutSeconds > 0 && timeoutSeconds <= LONGEST_SECONDS;
  const timer = hasLimit ? setTimeout(timeOut, timeoutSeconds * 1000, timeoutSeconds) : undefined;
  return {
    signal: controller.signal,
    fail: (error: unknown) => controller.abort(error),
    dispose() {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    },
  };
}

function statusOf(stages: readonly StageReport[], run: RunState): RunStatus {
  if (stages.some(({ status }) => status === 'cancelled')) return 'cancelled';
  return run.hasWarned ? 'warned' : 'succeeded';
}
