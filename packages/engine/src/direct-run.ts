import type { CheckedFlow } from '@millrace/flow';
import type {
  CallReply,
  ConfiguredBlock,
  Fields,
  ReplySlot,
  Sink,
  Transform,
  Value,
} from '@millrace/kit';
import { type Visit, writeVisits } from './direct-report.ts';
import { type Environment, Item } from './item.ts';
import type { RunOptions } from './options.ts';
import { RunState } from './run-state.ts';
import { StageRun } from './stage-run.ts';
import type { Node } from './stage-services.ts';

type Flow = CheckedFlow<ConfiguredBlock>;

export interface DirectResult {
  reply: CallReply | undefined;
  /** For the store. `readReport` reads it. */
  report: string;
}

/** Whether a run of this flow leaves no mark but its reply, so that a repeat would do no harm. */
export function canRunDirectly({ stages, nodes }: Flow): boolean {
  return (
    stages.length === 1 &&
    nodes.some(({ traits }) => traits.responds) &&
    nodes.every(({ role, traits, when }) => role === 'run' && traits.isPure && !when)
  );
}

/**
 * Setting up a run costs many times what a few pure blocks do. This starts them once, and sends
 * each call's record through depth first, which is what a flow means. It knows only how to
 * succeed: a call that it cannot finish is for `executeFlow`, which handles and reports errors.
 */
export class DirectFlow {
  private constructor(
    private readonly flow: Flow,
    private readonly transforms: ReadonlyMap<Node, Transform>,
    private readonly sinks: ReadonlyMap<Node, Sink>,
    private readonly reply: ReplySlot,
    private readonly shared: Environment,
  ) {}

  static async start(flow: Flow, options: RunOptions): Promise<DirectFlow> {
    const [stage] = flow.stages;
    if (!stage || !canRunDirectly(flow)) throw new Error(`"${flow.id}" needs a whole run.`);
    const info = { id: '', flow: flow.id, mode: 'full', trigger: '', startedAt: '' } as const;
    const run = new RunState(flow, info, {}, options, new AbortController().signal);
    const services = new StageRun(stage, run, new Map());
    const transforms = new Map<Node, Transform>();
    const sinks = new Map<Node, Sink>();
    for (const node of flow.nodes) {
      const context = await services.contextFor(node);
      if (node.block.kind === 'transform') transforms.set(node, await node.block.start(context));
      if (node.block.kind === 'sink') sinks.set(node, await node.block.start(context));
    }
    return new DirectFlow(flow, transforms, sinks, services.journal.reply, run.environment);
  }

  /** One at a time, with `$input` and `$run`. It throws where the call needs a whole run. */
  async run(record: Value, input: Fields, run: Fields): Promise<DirectResult> {
    const { limits, variables, after } = this.shared;
    const environment = {
      limits,
      variables,
      after,
      run,
      input,
      caller: undefined,
      hasFailed: false,
    };
    const first = Item.first(record, environment);
    const roots = this.flow.stages[0]?.roots ?? [];
    const waiting = roots.map((node) => ({ node, item: first, from: -1 })).reverse();
    const visits: Visit[] = [];
    this.reply.given = undefined;

    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { node, item, from } = next;
      const answer =
        this.sinks.get(node)?.write(item.record, item) ??
        this.transforms.get(node)?.each(item.record, item);
      const outcome = answer instanceof Promise ? await answer : answer;
      if (!outcome) {
        visits.push([node.id, node.spec.type, from, this.sinks.has(node) ? 'out' : null]);
        continue;
      }
      if (outcome.action !== 'send') throw new Error(`"${node.id}" needs a whole run.`);

      const position = visits.length;
      const changed = item.with(outcome.record);
      const visit = [node.id, node.spec.type, from, outcome.port] as const;
      visits.push(changed === item ? [...visit] : [...visit, outcome.record]);
      const sent = node.isRemembered ? changed.rememberedAs(node.name) : changed;
      for (const { port, to } of node.outputs.toReversed()) {
        if (port === outcome.port) waiting.push({ node: to, item: sent, from: position });
      }
    }
    return { reply: this.reply.given, report: writeVisits(visits) };
  }
}
