import { type FlowNode, inDependencyOrder, reachable, recordWires, usesOf } from './graph.ts';
import type { Sketch } from './sketch.ts';
import { earlierStages, groupStages, orderStages, type Stage } from './stages.ts';
import { visibleUpstream } from './upstream.ts';
import { blockOf, feedersOf } from './wiring.ts';

/**
 * What becomes of a block in an excerpt. It `runs`; or something else takes its records, so that it
 * is `replaced`; or it is `cut` off from all that feeds it.
 */
export type Fate = 'runs' | 'replaced' | 'cut';

/** Works out which of a flow's blocks lead to one of them. */
export class Excerpt {
  readonly #stageOf: ReadonlyMap<FlowNode, Stage>;
  readonly #nodes: readonly FlowNode[];

  constructor(
    private readonly sketch: Sketch,
    readonly target: FlowNode,
  ) {
    this.#nodes = [...sketch.nodes.values()];
    const stageOf = groupStages(this.#nodes);
    orderStages(stageOf, []);
    this.#stageOf = stageOf;
  }

  /** The members of `$from`, `$after` and `$vars` that the target's formulas may read. */
  names(): Record<'from' | 'after' | 'vars', string[]> {
    const written = this.#writersFor(this.target).flatMap(({ traits }) => traits.writes ?? []);
    return {
      from: [...visibleUpstream(this.target, this.sketch.blocks)],
      after: this.#committedBefore(this.target).map(({ id }) => id),
      vars: [...new Set(written)],
    };
  }

  /** A loop around the target need not finish its work: only its items matter. */
  encloses(loop: FlowNode): boolean {
    return this.target.loops.includes(loop);
  }

  /** The blocks that are needed, in groups that record wires join, in an order that they can run in. */
  pieces(fateOf: (node: FlowNode) => Fate): FlowNode[][] {
    const needed = reachable([this.target], (node) => this.#needs(node, fateOf(node)));
    const joined = (node: FlowNode) =>
      [...recordWires(node.inputs), ...recordWires(node.outputs)]
        .filter(({ from, to }) => needed.has(from) && needed.has(to) && fateOf(to) !== 'cut')
        .flatMap(({ from, to }) => [from, to]);

    const pieces: FlowNode[][] = [];
    const placed = new Set<FlowNode>();
    for (const first of this.#inStageOrder(this.#nodes.filter((node) => needed.has(node)))) {
      if (placed.has(first)) continue;
      const members = reachable([first], joined);
      for (const member of members) placed.add(member);
      pieces.push(this.#nodes.filter((node) => members.has(node)));
    }
    return pieces;
  }

  #needs(node: FlowNode, fate: Fate): FlowNode[] {
    if (fate === 'cut') return [];
    const runs = fate === 'runs';
    return [
      ...this.#named(feedersOf(node.id, this.sketch.blocks, runs ? undefined : 'in')),
      ...(runs || node === this.target ? this.#readBy(node) : []),
      ...(runs && !this.encloses(node) ? this.#decidingFor(node) : []),
    ];
  }

  /** The blocks behind the `$after` and `$vars` in a block's formulas. */
  #readBy(node: FlowNode): FlowNode[] {
    return usesOf(node).flatMap(({ name, member }) => {
      const isRead = (each: string | undefined) => member === undefined || each === member;
      if (name === 'after') return this.#committedBefore(node).filter(({ id }) => isRead(id));
      if (name !== 'vars') return [];
      return this.#writersFor(node).filter(({ traits }) => isRead(traits.writes));
    });
  }

  /** The blocks of a loop's body that decide what the loop gives. */
  #decidingFor(loop: FlowNode): FlowNode[] {
    const { collect } = loop.traits;
    if (collect === undefined && !loop.ports.includes('each')) return [];
    const exits = this.#nodes.filter(
      ({ traits, loops }) => traits.exit === 'loop' && loops.at(-1) === loop,
    );
    return [...exits, ...this.#named(collect === undefined ? [] : [blockOf(collect)])];
  }

  #committedBefore(node: FlowNode): FlowNode[] {
    const stage = this.#stageOf.get(node);
    const earlier = new Set<Stage | undefined>(stage && earlierStages(stage));
    return this.#nodes.filter((other) => earlier.has(this.#stageOf.get(other)));
  }

  #writersFor(node: FlowNode): FlowNode[] {
    const stage = this.#stageOf.get(node);
    const alongside = this.#nodes.filter((other) => this.#stageOf.get(other) === stage);
    return [...this.#committedBefore(node), ...alongside].filter(
      ({ role, traits }) => role === 'run' && traits.writes !== undefined,
    );
  }

  #inStageOrder(nodes: readonly FlowNode[]): readonly FlowNode[] {
    const stages = [...new Set(nodes.flatMap((node) => this.#stageOf.get(node) ?? []))];
    const sorted = inDependencyOrder(stages, ({ needs }) => needs);
    if (!('ordered' in sorted)) return nodes;
    return sorted.ordered.flatMap((stage) =>
      nodes.filter((node) => this.#stageOf.get(node) === stage),
    );
  }

  #named(ids: readonly string[]): FlowNode[] {
    return ids.flatMap((id) => this.sketch.nodes.get(id) ?? []);
  }
}
