import { type NodeHandle, Position } from '@xyflow/react';
import type { NodeKind } from '../../document/nodes.ts';
import {
  CARD,
  heightOf,
  mainPortOf,
  namedPortsOf,
  rowMiddle,
  type Shape,
} from '../operations/shapes.ts';

/** No port can have this name, not even a switch's case. */
export const ORDER_HANDLE = ':after';

const SIZE = 10;

/** Where wires meet a node, from its top left corner. An order wire arrives at `in`. */
export function handlesOf(kind: NodeKind, shape: Shape): NodeHandle[] {
  if (kind === 'note') return [];
  if (kind === 'trigger') return [output('out', -1)];
  const named = namedPortsOf(shape);
  const givesRecords = mainPortOf(shape) !== undefined;
  return [
    input('in', -1),
    ...(shape.hasTable ? [input('table', 0)] : []),
    ...shape.ports.map((port) => output(port, named.indexOf(port))),
    givesRecords
      ? handleAround(ORDER_HANDLE, Position.Bottom, CARD.width / 2, heightOf(shape))
      : output(ORDER_HANDLE, -1),
  ];
}

function input(id: string, row: number): NodeHandle {
  return handleAround(id, Position.Left, 0, rowMiddle(row));
}

function output(id: string, row: number): NodeHandle {
  return handleAround(id, Position.Right, CARD.width, rowMiddle(row));
}

function handleAround(id: string, position: Position, x: number, y: number): NodeHandle {
  const type = position === Position.Left ? 'target' : 'source';
  return { id, type, position, x: x - SIZE / 2, y: y - SIZE / 2, width: SIZE, height: SIZE };
}
