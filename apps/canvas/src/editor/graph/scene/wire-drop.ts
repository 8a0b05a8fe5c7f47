import type { NodeId } from '../../document/nodes.ts';
import { nodeOf } from '../../document/nodes.ts';
import type { Wire } from '../../document/wires.ts';
import { contains, grown, type Point } from '../operations/boxes.ts';
import { CARD, mainPortOf, namedPortsOf } from '../operations/shapes.ts';
import { wireFrom } from '../operations/wiring.ts';
import { ORDER_HANDLE } from './handles.ts';
import type { Scene } from './scene.ts';

/** How far outside a card a wire may be dropped, which takes in its handles. */
const REACH = 14;

/** One end of a wire that is yet to be made. An output without a port starts an order wire. */
export type LooseEnd = { from: NodeId; port: string | undefined } | { to: string; input: string };

export function looseEndOf(handle: { nodeId: string; id?: string | null; type: string }): LooseEnd {
  const name = handle.id ?? ORDER_HANDLE;
  if (handle.type === 'target') return { to: handle.nodeId, input: name };
  return { from: handle.nodeId, port: name === ORDER_HANDLE ? undefined : name };
}

/** The wire that a drop at this point asks for. Anywhere on a card will do, and its row picks the port. */
export function wireDroppedAt(scene: Scene, end: LooseEnd, point: Point): Wire | undefined {
  const hit = [...scene.boxes].findLast(
    ([id, box]) => nodeOf(id).kind !== 'note' && contains(grown(box, REACH), point),
  );
  if (!hit) return undefined;
  const [id, box] = hit;
  const shape = scene.shapes.get(id);
  const row = Math.floor((point.y - box.y - CARD.head) / CARD.row);
  if ('from' in end) {
    return wireFrom(end.from, end.port, id, shape?.hasTable && row >= 0 ? 'table' : 'in');
  }
  const named = shape ? namedPortsOf(shape) : [];
  const port = named[Math.min(row, named.length - 1)] ?? mainPortOf(shape);
  return wireFrom(id, port, end.to, end.input);
}
