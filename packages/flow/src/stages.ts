import type { ConfiguredSpec } from './block-spec.ts';
import { type FlowNode, inDependencyOrder, reachable, recordWires } from './graph.ts';
import type { Problem } from './problem.ts';

/** Blocks joined by record wires. They run, fail and commit together. */
export interface Stage<Block extends ConfiguredSpec = ConfiguredSpec> {
  /** The id of its first block. */
  id: string;
  /** In record order: each comes after those that feed it. */
  nodes: FlowNode<Block>[];
  /** The nodes that get the starting record, as listed. */
  roots: FlowNode<Block>[];
  /** Stages that must commit first: by `after`, or because they fill a table. */
  needs: Set<Stage<Block>>;
}

/** Groups nodes, given as listed and free of cycles, into stages. */
export function groupStages<Block extends ConfiguredSpec>(
  nodes: readonly FlowNode<Block>[],
): Map<FlowNode<Block>, Stage<Block>> {
  const feeders = (node: FlowNode<Block>) => recordWires(node.inputs).map((wire) => wire.from);
  const targets = (node: FlowNode<Block>) => recordWires(node.outputs).map((wire) => wire.to);
  const stageOf = new Map<FlowNode<Block>, Stage<Block>>();
  for (const first of nodes) {
    if (stageOf.has(first)) continue;
    const stage: Stage<Block> = { id: first.id, nodes: [], roots: [], needs: new Set() };
    for (const member of reachable([first], (node) => [...feeders(node), ...targets(node)])) {
      stageOf.set(member, stage);
    }
  }
  for (const node of nodes) if (feeders(node).length === 0) stageOf.get(node)?.roots.push(node);
  const sorted = inDependencyOrder(nodes, feeders);
  for (const node of 'ordered' in sorted ? sorted.ordered : []) stageOf.get(node)?.nodes.push(node);
  return stageOf;
}

/** Fills in what each stage needs, and lists the stages so that those come first. */
export function orderStages<Block extends ConfiguredSpec>(
  stageOf: ReadonlyMap<FlowNode<Block>, Stage<Block>>,
  problems: Problem[],
): Stage<Block>[] {
  const tables: [filler: Stage<Block>, reader: Stage<Block>][] = [];
  for (const [node, stage] of stageOf) {
    for (const earlier of node.after) {
      const needed = stageOf.get(earlier);
      if (needed && needed !== stage) stage.needs.add(needed);
      else {
        const message = `Record wires join it to "${earlier.id}", so the two run together. Remove "after", or the wire.`;
        problems.push({ block: node.id, setting: 'after', message });
      }
    }
    for (const wire of node.inputs.filter(({ input }) => input === 'table')) {
      const filler = stageOf.get(wire.from);
      if (filler && filler !== stage) tables.push([filler, stage]);
      else {
        const message = `The table is read whole first, so "${wire.from.id}" cannot share blocks with the records. Give the table a source of its own.`;
        problems.push({ block: node.id, setting: 'from', message });
      }
    }
  }

  // A table may be a file that an earlier stage writes, so it waits for what its reader waits for.
  const inherited = tables.map(([filler, reader]) => ({ filler, needs: [...reader.needs] }));
  for (const [filler, reader] of tables) reader.needs.add(filler);
  for (const { filler, needs } of inherited) {
    for (const needed of needs) {
      if (needed !== filler && !earlierStages(needed).has(filler)) filler.needs.add(needed);
    }
  }

  const stages = [...new Set(stageOf.values())];
  const sorted = inDependencyOrder(stages, (stage) => stage.needs);
  if ('ordered' in sorted) return sorted.ordered;
  const ids = sorted.cycle.map((stage) => stage.id);
  const message = `These blocks' stages wait for one another: ${ids.join(' → ')}.`;
  problems.push({ block: ids[0], setting: 'after', message });
  return stages;
}

export function earlierStages<Block extends ConfiguredSpec>(
  stage: Stage<Block>,
): Set<Stage<Block>> {
  return reachable(stage.needs, (earlier) => earlier.needs);
}

export function fillsTable({ outputs }: FlowNode): boolean {
  return outputs.some(({ input }) => input === 'table');
}

/** The nodes of the stages that fill tables. */
export function tableFillers<Block extends ConfiguredSpec>(
  nodes: readonly FlowNode<Block>[],
): Set<FlowNode<Block>> {
  const stages = [...new Set(groupStages(nodes).values())];
  return new Set(
    stages.filter((stage) => stage.nodes.some(fillsTable)).flatMap((stage) => stage.nodes),
  );
}
