import { setImmediate } from 'node:timers/promises';
import { checkCall, DirectFlow } from '@millrace/engine';
import { type CallReply, parseJson, stringifyJson } from '@millrace/kit';
import {
  type Acceptance,
  acceptCalls,
  type Hook,
  type IncomingCall,
} from '@millrace/store/server/calls';
import type { Flow } from './flow-cache.ts';
import type { WorkerHost } from './host.ts';
import type { DirectOrder, DirectOutcome } from './messages.ts';
import { triggerInputs } from './trigger-inputs.ts';

interface Started {
  flow: Flow;
  direct: DirectFlow;
}

/**
 * Runs the calls of flows that leave no mark, and then stores each with its result, a group to a
 * transaction. A crash in between loses only calls that have had no answer.
 */
export class DirectCalls {
  readonly #started = new WeakMap<Flow, DirectFlow>();
  readonly #hooks: Hook[] = [];
  readonly #orders: DirectOrder[] = [];
  #isWorking = false;

  constructor(private readonly host: WorkerHost) {}

  /** If the promise rejects, the store has failed. */
  async take(order: DirectOrder): Promise<void> {
    this.#orders.push(order);
    if (this.#isWorking) return;
    this.#isWorking = true;
    // Orders that have arrived together share a flush to disk.
    await setImmediate();
    while (this.#orders.length > 0) await this.#work(this.#orders.splice(0));
    this.#isWorking = false;
  }

  async #work(orders: readonly DirectOrder[]): Promise<void> {
    const incoming: IncomingCall[] = [];
    const replies: (CallReply | undefined)[] = [];
    const startedAt = new Date().toISOString();
    const started = new Map<Hook, Started | undefined>();
    for (const { newHooks, calls } of orders) {
      this.#hooks.push(...newHooks);
      for (const [id, place, record, eventId] of calls) {
        const hook = this.#hooks[place];
        if (!hook) throw new Error('A call names a webhook that was never sent.');
        if (!started.has(hook)) started.set(hook, await this.#start(hook));
        const call: IncomingCall = {
          id,
          hook,
          record,
          eventId: eventId ?? undefined,
          finished: undefined,
        };
        incoming.push(call);
        replies.push(await runDirectly(call, started.get(hook), startedAt));
      }
    }

    const acceptances = await acceptCalls(this.host.store, incoming, Date.now());
    const outcomes = acceptances.map((acceptance, at) => outcomeOf(acceptance, replies[at]));
    this.host.report({ type: 'direct', outcomes });
  }

  async #start(hook: Hook): Promise<Started | undefined> {
    try {
      const flow = await this.host.flows.checked(hook.flow, hook.version);
      const direct =
        this.#started.get(flow) ??
        (await this.host.withOptions((options) => DirectFlow.start(flow, options)));
      this.#started.set(flow, direct);
      return { flow, direct };
    } catch {
      // Its calls are queued, and their runs say what is wrong.
      return undefined;
    }
  }
}

function outcomeOf(acceptance: Acceptance, reply: CallReply | undefined): DirectOutcome {
  if (acceptance.as !== 'finished') return acceptance;
  return reply?.status === 200 && !reply.headers ? reply.body : (reply ?? null);
}

/** Sets the call's `finished`, unless it needs a whole run. */
async function runDirectly(call: IncomingCall, started: Started | undefined, startedAt: string) {
  if (!started) return undefined;
  const { flow, direct } = started;
  const { id, hook } = call;
  try {
    const record = parseJson(call.record, flow.document.limits.nesting + 1);
    const hasInputs = flow.document.inputs.size > 0;
    const given = hasInputs && (await triggerInputs(flow, hook.triggerName, record));
    const inputs = given ? checkCall(flow, { inputs: given }).inputs : {};
    const info = { id, flow: flow.id, mode: hook.mode, trigger: 'webhook', startedAt };
    const { reply, report } = await direct.run(record, inputs, info);
    const stored = reply ? JSON.stringify(reply) : null;
    call.finished = {
      startedAt,
      inputs: given ? stringifyJson(inputs) : '{}',
      reply: stored,
      report,
    };
    return reply;
  } catch {
    return undefined;
  }
}
