import {
  AlreadyRunningError,
  executeChecked,
  type RunOptions,
  type RunResult,
  replayRejects,
} from '@millrace/engine';
import { FlowError } from '@millrace/flow';
import { mergeFields, type RunStatus, RunTakenOver } from '@millrace/kit';
import type { ClaimedRun } from '@millrace/store/server/queue';
import { lazyPartSender } from '../cluster/parts/lazy-part-sender.ts';
import type { WorkerHost } from './host.ts';
import type { RunOrder } from './messages.ts';
import { Replies } from './replies.ts';
import { RunLog } from './run-log.ts';
import { triggerInputs } from './trigger-inputs.ts';

/** Takes a run from the queue to its end. If this throws, the store has failed. */
export async function runQueued(
  order: RunOrder,
  host: WorkerHost,
  signal: AbortSignal,
): Promise<void> {
  const { id } = order;
  const run = await host.queue.claim(order, order.limits);
  if (!run) return host.report({ type: 'ended', id, status: 'gone' });
  host.report({ type: 'started', id });
  await runClaimed(run, host, signal).catch((error) => {
    if (!(error instanceof RunTakenOver)) throw error;
    host.report({ type: 'ended', id, status: 'gone' });
  });
}

async function runClaimed(run: ClaimedRun, host: WorkerHost, signal: AbortSignal): Promise<void> {
  const { id } = run;
  try {
    host.report({ type: 'ended', id, status: await execute(run, host, signal) });
  } catch (error) {
    if (error instanceof AlreadyRunningError) {
      await host.queue.putBack(run);
      host.report({ type: 'ended', id, status: 'queued', heldBy: error.heldBy });
    } else if (error instanceof FlowError) {
      await host.queue.end(run, 'running', { status: 'failed', error: error.message });
      host.report({ type: 'ended', id, status: 'failed' });
    } else throw error;
  }
}

async function execute(run: ClaimedRun, host: WorkerHost, signal: AbortSignal): Promise<RunStatus> {
  const { id, originId, trigger, mode, records } = run;
  const { replay, scheduledFor, chain: _chain, ...request } = run.request;
  const flow = await host.flows.checked(run.flow, run.version);
  const inputs = mergeFields(
    run.inputs,
    await triggerInputs(flow, run.triggerName, records[0] ?? {}),
  );
  const log = new RunLog(id, host);
  const replies = new Replies(run, flow, host);

  const result = await host.withOptions(async (hosted): Promise<RunResult | undefined> => {
    const options: RunOptions = {
      ...hosted,
      ...request,
      ...{ inputs, records, mode, signal },
      served: { id, originId, tries: run.tries, trigger, scheduledFor },
      // Nobody is there to take them, and a run must not hold them all.
      onOutput() {},
      onLog: (entry) => log.add(entry),
      onStageEnd: (stage) => replies.note(stage),
      // They are saved ahead of the run's end, so that whoever sees that can read them.
      beforeEnd: async () => void (await Promise.all([log.save(), replies.saved])),
      onProgress(reports) {
        const blocks = Object.entries(reports).map(([block, { in: got, out, rejected, ports }]) => [
          block,
          { in: got, out, rejected, ports },
        ]);
        host.report({ type: 'progress', id, blocks: Object.fromEntries(blocks) });
        void log.save();
      },
    };
    if (!replay) {
      return executeChecked(flow, { ...options, sendPart: lazyPartSender(id, host.store) });
    }
    const [replayed] = await replayRejects(
      await host.flows.source(run.flow, run.version),
      replay,
      options,
    );
    return replayed;
  });

  // The rejects were closed while the replay waited.
  if (!result) await host.queue.end(run, 'running', { status: 'succeeded' });
  replies.send();
  return result?.status ?? 'succeeded';
}
