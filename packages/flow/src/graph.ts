import type { Expression, VariableUse } from '@millrace/formula';
import type { BlockSpec, ConfiguredSpec, Traits } from './block-spec.ts';
import type { BlockDocument } from './document.ts';
import type { InputDeclaration } from './inputs.ts';

/** A formula or template in a block, with the path of its setting. */
export interface PlacedExpression {
  setting: string;
  expression: Expression;
}

export interface FlowNode<Block extends ConfiguredSpec = ConfiguredSpec> {
  /** Unique in the run: `namespace` followed by `name`. */
  id: string;
  /** What the store files it under: `id` as it was before any rename. */
  stateId: string;
  /** The id as written in its own flow. */
  name: string;
  /** Empty in the main flow; `enrich/` inside the sub-flow that the block `enrich` calls. */
  namespace: string;
  spec: BlockSpec<Block>;
  block: Block;
  traits: Traits;
  /** The parts of its document that affect a run. */
  written: Pick<BlockDocument, 'type' | 'from' | 'with' | 'onError' | 'disabled'>;
  /**
   * `run`: the block does its work. `pass`: records go through to its main port. `drop`: it does
   * nothing. `return`: records leave a sub-flow here, as the calling block's output.
   * `tables`: it starts the blocks that fill a sub-flow's tables.
   */
  role: 'run' | 'pass' | 'drop' | 'return' | 'tables';
  onError: BlockDocument['onError'];
  when: Expression | undefined;
  expressions: PlacedExpression[];
  /** Output ports, the main one first. */
  ports: readonly string[];
  inputs: Wire<Block>[];
  /** In the order that their targets are listed. */
  outputs: Wire<Block>[];
  after: FlowNode<Block>[];
  /** The loops that it is inside, outermost first. */
  loops: FlowNode<Block>[];
  /** For a loop: the port whose records it collects. */
  collects?: { node: FlowNode<Block>; port: string };
  /** For a call: what is known of the other flow. */
  callee?: {
    inputs: ReadonlyMap<string, InputDeclaration>;
    /** The inputs that it reads once for the run. */
    readOnce: ReadonlySet<string>;
    /** It has no `output` block, so the call passes its own record on. */
    passesRecord: boolean;
  };
  /** In a sub-flow: the call whose `onError` this block follows. */
  answersTo?: FlowNode<Block>;
  /** Whether some formula reads its records through `$from`. */
  isRemembered: boolean;
}

export interface Wire<Block extends ConfiguredSpec = ConfiguredSpec> {
  from: FlowNode<Block>;
  port: string;
  to: FlowNode<Block>;
  input: 'in' | 'table';
}

export function connect<Block extends ConfiguredSpec>(wire: Wire<Block>): void {
  wire.from.outputs.push(wire);
  wire.to.inputs.push(wire);
}

/** Without `table` wires, which carry no lineage and do not join stages. */
export function recordWires<Block extends ConfiguredSpec>(wires: Wire<Block>[]): Wire<Block>[] {
  return wires.filter((wire) => wire.input === 'in');
}

export function usesOf(node: FlowNode): VariableUse[] {
  return node.expressions.flatMap(({ expression }) => expression.uses);
}

/** Whether a setting is worked out once for the run. */
export function isPerRun(node: FlowNode, setting: string): boolean {
  return !!node.traits.perRun?.some((name) => setting === name || setting.startsWith(`${name}.`));
}

export function needsRecord({ readsRecord, uses }: Expression): boolean {
  return readsRecord || uses.some(({ name }) => ['from', 'index', 'file'].includes(name));
}

/** Everything that `next` leads to from `starts`, these included. */
export function reachable<T>(starts: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const found = new Set(starts);
  // A set's iterator also visits what is added while it runs.
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}

/** Each item after all that it needs, and otherwise as listed; or else a cycle among them. */
export function inDependencyOrder<T>(
  items: readonly T[],
  needs: (item: T) => Iterable<T>,
): { ordered: T[] } | { cycle: T[] } {
  const ordered = new Set<T>();
  const path = new Set<T>();
  // A stack of its own, as a chain may be longer than the call stack is deep.
  const visits: { item: T; needed: Iterator<T> }[] = [];
  const listed = items[Symbol.iterator]();

  for (;;) {
    const next = (visits.at(-1)?.needed ?? listed).next();
    if (next.done) {
      const finished = visits.pop();
      if (!finished) return { ordered: [...ordered] };
      path.delete(finished.item);
      ordered.add(finished.item);
    } else if (path.has(next.value)) {
      const cycle = [...path].slice([...path].indexOf(next.value));
      return { cycle: [next.value, ...cycle.reverse()] };
    } else if (!ordered.has(next.value)) {
      path.add(next.value);
      visits.push({ item: next.value, needed: needs(next.value)[Symbol.iterator]() });
    }
  }
}
