import { readReport } from '@millrace/engine';
import { fieldsFrom, stringifyJson } from '@millrace/kit';
import { countQueued, enqueue, type QueuedRun } from '@millrace/store/server/enqueue';
import {
  type EndedRun,
  outcomeOf,
  type Refusal,
  type RunOutcome,
  recordRefused,
} from '@millrace/store/server/follow-ups';
import type { PublishedFlows } from '../flows/published-flows.ts';
import { newRunId } from '../runner/run-id.ts';
import { type Follower, followersOf } from './followed.ts';
import type { Round } from './round.ts';

const LONGEST_CHAIN = 20;

/** Queues the runs of the flows that follow this one. */
export async function startFollowers(
  round: Round,
  flows: PublishedFlows,
  ended: EndedRun,
): Promise<void> {
  const followers = followersOf(
    flows,
    ended.flow,
    ended.status === 'failed' ? 'failure' : 'success',
  );
  if (followers.length === 0) return;
  const { transaction } = round;
  const record = startingRecord(ended, await outcomeOf(transaction, ended.id));
  const chain = [...(ended.request.chain ?? []), ended.flow];

  for (const follower of followers) {
    const { flow, triggerName, trigger } = follower;
    const run: QueuedRun = {
      id: newRunId(),
      flow: flow.id,
      version: flow.version,
      mode: trigger.mode,
      trigger: 'flow',
      triggerName,
      record,
      request: { chain },
    };
    const refusal = refusalOf(follower, chain, await countQueued(transaction, flow.id, ['flow']));
    await (refusal ? recordRefused(transaction, run, refusal) : enqueue(transaction, run));
    round.runs.push({ id: run.id, flow: flow.id, status: refusal?.status ?? 'queued' });
  }
}

/** Nothing follows a cancelled run, so that is how a chain is ended. */
function refusalOf(
  { flow, trigger }: Follower,
  chain: readonly string[],
  waiting: number,
): Refusal | undefined {
  const path = [...chain, flow.id].join(' → ');
  if (chain.includes(flow.id)) {
    return { status: 'cancelled', error: `It was not started, as that closes a circle: ${path}.` };
  }
  if (chain.length >= LONGEST_CHAIN) {
    const error = `It was not started, as a chain has at most ${LONGEST_CHAIN} flows: ${path}.`;
    return { status: 'cancelled', error };
  }
  if (waiting >= trigger.queueLimit) {
    const error = `It was not started, as the queue is at the trigger's "queueLimit" of ${trigger.queueLimit}.`;
    return { status: 'failed', error };
  }
  return undefined;
}

function startingRecord(run: EndedRun, { inputs, report }: RunOutcome): string {
  const { id, flow, status, mode, error } = run;
  const reports = Object.entries(report === null ? {} : readReport(report).blocks);
  const blocks = fieldsFrom(
    reports.map(([block, { out, rejected, summary }]) => [
      block,
      { records: out, rejected, ...summary },
    ]),
  );
  return stringifyJson({ id, flow, status, mode, error, inputs, blocks });
}
