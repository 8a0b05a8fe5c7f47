import { isFields, type Limits, messageOf } from '@millrace/values';
import type { BlockSpec, ConfiguredSpec } from './block-spec.ts';
import { inputMistakes, inputsReadOnce } from './check-call.ts';
import { checkReferences } from './check-references.ts';
import { checkSplits } from './check-splits.ts';
import { checkStages } from './check-stages.ts';
import { checkSyncs } from './check-syncs.ts';
import { checkDefaults, defaultsIn } from './defaults.ts';
import { type FlowDocument, flowSchema } from './document.ts';
import type { FlowNode } from './graph.ts';
import { inline } from './inline.ts';
import { placeInLoops } from './loops.ts';
import { FlowError, type Problem } from './problem.ts';
import { readBlocks, withoutWrongKeys } from './read-blocks.ts';
import { schemaProblems } from './schema-problems.ts';
import { groupStages, orderStages, type Stage } from './stages.ts';
import { checkTriggers } from './triggers/check-triggers.ts';
import { checkWebhooks } from './triggers/webhook.ts';
import { wireBlocks } from './wiring.ts';

/** A flow's document, and the way to the flows that it calls. */
export interface FlowSource {
  id: string;
  /** The same for every way of naming this flow, so that one which calls itself is noticed. */
  location: string;
  document: unknown;
  /** Throws an error that names the cause if the other flow cannot be read. */
  resolve(name: string): FlowSource;
}

/** A flow with no mistakes, its sub-flows inlined. */
export interface CheckedFlow<Block extends ConfiguredSpec = ConfiguredSpec> {
  id: string;
  document: FlowDocument;
  /** As listed, with each sub-flow's nodes after the block that calls it. */
  nodes: FlowNode<Block>[];
  stages: Stage<Block>[];
}

export interface Verdict<Block extends ConfiguredSpec = ConfiguredSpec> {
  problems: readonly Problem[];
  /** Absent if there are problems. */
  checked: CheckedFlow<Block> | undefined;
}

interface Reading<Block extends ConfiguredSpec> {
  isExcerpt: boolean;
  catalogue: ReadonlyMap<string, BlockSpec<Block>>;
  callers: readonly string[];
  /** Shared by the main flow and its sub-flows. */
  budget: { limits?: Limits; blocks: number };
}

/** Gives the flow ready to run, or throws a `FlowError` with every mistake in it. */
export function checkFlow<Block extends ConfiguredSpec>(
  source: FlowSource,
  blocks: Iterable<BlockSpec<Block>>,
): CheckedFlow<Block> {
  const { problems, checked } = inspectFlow(source, blocks);
  if (!checked) throw new FlowError(problems);
  return checked;
}

/**
 * `checkFlow`, with the mistakes as its result. An excerpt is a part of a flow, cut out for a
 * preview: its formulas may name blocks that were left out, and it commits nothing.
 */
export function inspectFlow<Block extends ConfiguredSpec>(
  source: FlowSource,
  blocks: Iterable<BlockSpec<Block>>,
  { isExcerpt = false } = {},
): Verdict<Block> {
  const catalogue = new Map([...blocks].map((spec) => [spec.type, spec]));
  const problems: Problem[] = [];
  const reading = { isExcerpt, catalogue, callers: [], budget: { blocks: 0 } };
  const flow = readFlow(source, reading, problems);
  if (!flow) return { problems, checked: undefined };

  const stageOf = groupStages(flow.nodes);
  const stages = orderStages(stageOf, problems);
  if (!isExcerpt) {
    checkStages(stageOf, problems);
    checkSyncs(flow.nodes, problems);
    checkSplits(flow.nodes, problems);
    checkWebhooks(flow, problems);
  }
  const checked = problems.length > 0 ? undefined : { id: source.id, ...flow, stages };
  return { problems, checked };
}

/** Gives nothing if the graph is too broken for its stages to mean anything. */
function readFlow<Block extends ConfiguredSpec>(
  source: FlowSource,
  reading: Reading<Block>,
  problems: Problem[],
): { document: FlowDocument; nodes: FlowNode<Block>[] } | undefined {
  const document = readDocument(source.document, problems);
  if (!document || !fitsBudget(document, reading.budget, problems)) return undefined;
  const hasWrongInputs = problems.some(({ setting }) => setting?.startsWith('inputs'));
  const inputs = hasWrongInputs ? undefined : document.inputs;
  // A sub-flow's triggers play no part in its caller.
  if (reading.callers.length === 0 && !reading.isExcerpt) {
    checkTriggers({ id: source.id, triggers: document.triggers, inputs }, problems);
  }

  const defaults = defaultsIn(source.document);
  if (!reading.isExcerpt) checkDefaults(defaults, reading.catalogue, problems);
  const before = problems.length;
  const blocks = readBlocks(document.blocks, reading.catalogue, defaults, problems);
  const order = wireBlocks(blocks, problems);
  const isWhole = problems.length === before;
  if (!order) return undefined;
  const nodesOf = (ids: Iterable<string>) => [...ids].flatMap((id) => blocks.get(id)?.node ?? []);
  // With a block or a wire missing, what is inside a loop cannot be told.
  placeInLoops(nodesOf(order), blocks, isWhole ? problems : []);

  const inner = { ...reading, isExcerpt: false, callers: [...reading.callers, source.location] };
  const listed = nodesOf(blocks.keys());
  const callees = new Map(listed.map((node) => [node, readCallee(node, source, inner, problems)]));
  checkReferences({ blocks, inputs }, reading.isExcerpt ? [] : problems);
  if (!isWhole) return undefined;

  const nodes = [...callees].flatMap(([node, callee]) => [
    node,
    ...(callee ? inline(node, callee) : []),
  ]);
  return { document, nodes };
}

function readDocument(raw: unknown, problems: Problem[]): FlowDocument | undefined {
  if (!isFields(raw)) {
    problems.push({ message: 'A flow is a JSON object with "version" and "blocks".' });
    return undefined;
  }
  if (typeof raw.version === 'number' && raw.version > 1) {
    const message = `The flow has format version ${raw.version}, which needs a newer Millrace.`;
    problems.push({ message });
    return undefined;
  }
  const parsed = flowSchema.safeParse(raw, { reportInput: true });
  if (parsed.success) return parsed.data;
  problems.push(...schemaProblems(flowSchema, parsed.error.issues));
  const rest = withoutWrongKeys(raw, parsed.error.issues);
  const inTriggers = parsed.error.issues
    .filter(({ path }) => path[0] === 'triggers')
    .map(({ path }) => ({ path: path.slice(1) }));
  const triggers = withoutWrongKeys(raw.triggers, inTriggers);
  return flowSchema.safeParse({ ...rest, triggers, version: 1 }).data;
}

function fitsBudget(
  document: FlowDocument,
  budget: Reading<ConfiguredSpec>['budget'],
  problems: Problem[],
): boolean {
  budget.limits ??= document.limits;
  const most = budget.limits.blocks;
  budget.blocks += document.blocks.size;
  if (budget.blocks > most) {
    const message = `The flow has more than ${most} blocks. "limits.blocks" raises the limit.`;
    problems.push({ message });
  } else if (document.blocks.size === 0) {
    problems.push({ setting: 'blocks', message: 'The flow has no blocks.' });
  }
  return budget.blocks <= most;
}

function readCallee<Block extends ConfiguredSpec>(
  call: FlowNode<Block>,
  caller: FlowSource,
  reading: Reading<Block>,
  problems: Problem[],
): FlowNode<Block>[] | undefined {
  const { calls } = call.traits;
  if (!calls || call.role !== 'run') return undefined;
  // The call that went over the limit has said so.
  if (reading.budget.blocks > (reading.budget.limits?.blocks ?? Infinity)) return undefined;
  const complain = (setting: string, message: string) => {
    problems.push({ block: call.id, setting, message });
    return undefined;
  };

  let source: FlowSource;
  try {
    source = caller.resolve(calls.flow);
  } catch (error) {
    return complain('flow', messageOf(error));
  }
  if (reading.callers.includes(source.location)) {
    return complain('flow', `"${source.id}" would call itself without end.`);
  }

  const found: Problem[] = [];
  const callee = readFlow(source, reading, found);
  for (const problem of found) {
    problems.push({ ...problem, block: problem.block ? `${call.id}/${problem.block}` : call.id });
  }
  if (!callee || found.length > 0) return undefined;
  if (callee.nodes.some((node) => node.after.length > 0 || node.when)) {
    return complain(
      'flow',
      'A sub-flow runs inside its caller\'s stage, so it cannot use "after" or "when".',
    );
  }

  const { inputs } = callee.document;
  const readOnce = inputsReadOnce(callee.nodes, inputs.keys());
  for (const message of inputMistakes(calls.inputs, inputs, readOnce)) complain('inputs', message);
  const passesRecord = !callee.nodes.some(({ role, traits }) => role === 'run' && traits.returns);
  call.callee = { inputs, readOnce, passesRecord };
  const combines = callee.nodes.some((node) => node.traits.combines && node.loops.length === 0);
  if (combines) call.traits = { ...call.traits, combines };
  return callee.nodes;
}
