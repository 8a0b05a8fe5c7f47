import { canRunDirectly } from '@millrace/engine';
import type { WebhookTrigger } from '@millrace/flow';
import type { Acceptance, Hook, IncomingCall } from '@millrace/store/server/calls';
import type { PublishedFlow } from '../flows/published-flows.ts';
import { isFollowed } from '../notices/followed.ts';
import { newRunId } from '../runner/run-id.ts';
import type { Part, Services } from '../services.ts';
import type { DirectOutcome } from '../worker/messages.ts';
import { DirectLane, type LaneCall } from './direct-lane.ts';
import { answerOf, WaitingCallers } from './intake-answers.ts';
import { GroupCommit } from './intake-commit.ts';

/** A call that has passed every check. */
export interface WebhookCall {
  flow: PublishedFlow;
  triggerName: string;
  trigger: WebhookTrigger;
  /** `{ body, headers, query, method }`, as JSON. */
  record: string;
  eventId: string | undefined;
}

export interface Answer {
  runId: string;
  status: number;
  /** Names are in lower case. Without a `content-type`, the body is JSON. */
  headers?: Record<string, string> | undefined;
  body: string;
}

export interface Intake extends Part {
  /** Resolves once the call is on disk and has its answer, or with `full` if it was not taken. */
  accept(call: WebhookCall): Promise<Answer | 'full'>;
}

/** What is worked out once for each webhook. */
interface Plan {
  hook: Hook;
  responds: boolean;
  isDirect: boolean;
  replySeconds: number;
}

export function createIntake(services: Services): Intake {
  const { events, flows, store } = services;
  const lane = new DirectLane(services);
  const commits = new Map<string, GroupCommit>();
  const callers = new WaitingCallers(services);
  let plans = new WeakMap<WebhookTrigger, Plan>();
  // Another flow may now follow this one.
  events.on('flow', () => {
    plans = new WeakMap();
  });

  function planFor({ flow, triggerName, trigger }: WebhookCall): Plan {
    const { id, version, checked } = flow;
    const { mode, queueLimit, batch, replySeconds } = trigger;
    const plan = {
      hook: {
        flow: id,
        version,
        mode,
        triggerName,
        queueLimit,
        batch,
        isFollowed: isFollowed(flows, id),
      },
      responds: checked.nodes.some(({ role, traits }) => role === 'run' && traits.responds),
      isDirect: canRunDirectly(checked),
      replySeconds,
    };
    plans.set(trigger, plan);
    return plan;
  }

  function answerFor(acceptance: Acceptance, plan: Plan): Promise<Answer> | Answer | 'full' {
    if (acceptance.as === 'full') return 'full';
    const { as, runId } = acceptance;
    const answer = plan.responds
      ? callers.waitFor(runId, plan.replySeconds)
      : answerOf(runId, 'later');
    if (as === 'queued') events.emit('run', { id: runId, flow: plan.hook.flow, status: 'queued' });
    // A worker may have taken the run, and even ended it, before this thread heard of it.
    if (plan.responds) void callers.lookUp([runId]);
    return answer;
  }

  async function queue(call: IncomingCall, plan: Plan): Promise<Answer | 'full'> {
    // A shared store commits each flow's calls apart, so they must also fail apart.
    const key = store.shared ? call.hook.flow : '';
    let group = commits.get(key);
    if (!group) {
      group = new GroupCommit(services);
      commits.set(key, group);
    }
    return answerFor(await group.store(call), plan);
  }

  return {
    routes: [],
    accept(given) {
      const plan = plans.get(given.trigger) ?? planFor(given);
      const { hook } = plan;
      const { record, eventId } = given;
      const id = newRunId();
      if (!plan.isDirect) return queue({ id, hook, record, eventId }, plan);

      return new Promise((resolve) => {
        const call: LaneCall = {
          id,
          hook,
          record,
          eventId,
          onOutcome(outcome) {
            if (outcome === undefined) return resolve(queue({ ...call, mayBeStored: true }, plan));
            if (isAcceptance(outcome)) return resolve(answerFor(outcome, plan));
            events.emit('directRuns', hook.flow, 1);
            if (typeof outcome === 'string') resolve({ runId: id, status: 200, body: outcome });
            else resolve(answerOf(id, outcome ?? 'none'));
          },
        };
        if (!lane.offer(call)) resolve(queue(call, plan));
      });
    },
    async stop() {
      callers.close();
      await lane.stop();
      await Promise.all([...commits.values()].map((group) => group.stop()));
    },
  };
}

function isAcceptance(outcome: DirectOutcome): outcome is Acceptance {
  return typeof outcome === 'object' && outcome !== null && 'as' in outcome;
}
