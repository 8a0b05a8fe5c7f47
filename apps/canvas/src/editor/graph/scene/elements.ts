import type { Edge, Node } from '@xyflow/react';
import { type NodeId, type NodeKind, nodeOf } from '../../document/nodes.ts';
import type { Wire } from '../../document/wires.ts';
import type { Box } from '../operations/boxes.ts';
import type { Shape } from '../operations/shapes.ts';
import { addressOf, isOrder, wiresBy } from '../operations/wiring.ts';
import { handlesOf, ORDER_HANDLE } from './handles.ts';
import { isSameList, type Scene } from './scene.ts';

/* A scene as React Flow's nodes and edges. One that has not changed stays the same object. */

/** `wired` has the handles that a wire leaves from. */
export type DrawnNode = Node<{ shape: Shape; wired: readonly string[] }, NodeKind>;

export type DrawnEdge = Edge<{ wire: Wire }, 'wire' | 'start'>;

const TRIGGER_SHAPE: Shape = { ports: ['out'], hasTable: false };

function handleOf(wire: Wire): string {
  return isOrder(wire) ? ORDER_HANDLE : wire.port;
}

export function nodesOf(
  scene: Scene,
  selection: ReadonlySet<NodeId>,
  earlier: readonly DrawnNode[],
): DrawnNode[] {
  const known = new Map(earlier.map((node) => [node.id, node]));
  const outgoing = wiresBy([...scene.wires.values()], 'from');
  const triggerWired = scene.starts.length > 0 ? ['out'] : [];
  const nodes = [...scene.boxes].map(([id, box]) => {
    const shape = scene.shapes.get(id);
    const data = shape
      ? { shape, wired: [...new Set(outgoing.get(id)?.map(handleOf))] }
      : { shape: TRIGGER_SHAPE, wired: triggerWired };
    const old = known.get(id);
    return old && isAlike(old, box, data) ? old : nodeAt(id, box, data);
  });
  return withSelected(nodes, selection);
}

export function withSelected(nodes: readonly DrawnNode[], ids: ReadonlySet<NodeId>): DrawnNode[] {
  return nodes.map((node) => {
    const selected = ids.has(node.id);
    return selected === !!node.selected ? node : { ...node, selected };
  });
}

export function boxOfNode({ position, width = 0, height = 0 }: DrawnNode): Box {
  return { ...position, width, height };
}

function isAlike(node: DrawnNode, box: Box, { shape, wired }: DrawnNode['data']): boolean {
  return (
    node.position.x === box.x &&
    node.position.y === box.y &&
    node.width === box.width &&
    node.height === box.height &&
    node.data.shape.hasTable === shape.hasTable &&
    isSameList(node.data.shape.ports, shape.ports) &&
    isSameList(node.data.wired, wired)
  );
}

/** With its size and handles given, a node that is out of view need not be drawn for its wires to be. */
function nodeAt(id: NodeId, { x, y, width, height }: Box, data: DrawnNode['data']): DrawnNode {
  const { kind } = nodeOf(id);
  return {
    id,
    type: kind,
    data,
    position: { x, y },
    width,
    height,
    measured: { width, height },
    handles: handlesOf(kind, data.shape),
    zIndex: kind === 'note' ? -2 : 0,
    ariaRole: 'group',
  };
}

export function edgesOf(scene: Scene, earlier: readonly DrawnEdge[]): DrawnEdge[] {
  const known = new Map(earlier.map((edge) => [edge.id, edge]));
  const triggers = [...scene.boxes.keys()].filter((id) => nodeOf(id).kind === 'trigger');
  return [
    ...triggers.flatMap((trigger) => scene.starts.map((block) => startEdge(trigger, block))),
    ...[...scene.wires].map(([id, wire]) => wireEdge(id, wire)),
  ].map((edge) => known.get(edge.id) ?? edge);
}

function wireEdge(id: string, wire: Wire): DrawnEdge {
  return {
    id,
    type: 'wire',
    data: { wire },
    source: wire.from,
    sourceHandle: handleOf(wire),
    target: wire.to,
    targetHandle: wire.input === 'table' ? 'table' : 'in',
    ariaLabel: `${isOrder(wire) ? 'Order wire' : 'Wire'} from ${wireInWords(wire)}`,
  };
}

function startEdge(trigger: NodeId, block: string): DrawnEdge {
  return {
    id: `${trigger}>${block}`,
    type: 'start',
    source: trigger,
    sourceHandle: 'out',
    target: block,
    targetHandle: 'in',
    selectable: false,
    ariaLabel: `${nodeOf(trigger).name} starts ${block}`,
  };
}

/** Such as "active.yes to save". */
export function wireInWords(wire: Wire): string {
  const start = isOrder(wire) ? wire.from : addressOf(wire.from, wire.port);
  return `${start} to ${wire.input === 'table' ? `the table of ${wire.to}` : wire.to}`;
}
