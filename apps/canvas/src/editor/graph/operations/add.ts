import type { Fields } from '@millrace/values';
import { type NodeId, type NodeKind, nodeId, nodeOf } from '../../document/nodes.ts';
import { withValue } from '../../document/paths.ts';
import { type Wire, wiresOf } from '../../document/wires.ts';
import type { Point } from './boxes.ts';
import { freeName, takenNames } from './names.ts';
import { type Boxes, STEP, withPlaces } from './places.ts';
import { pathsAlong } from './refusals.ts';
import { wireFrom, wireId, withWires } from './wiring.ts';

export interface Added {
  document: Fields;
  id: NodeId;
}

/** Adds a block, trigger or note under a free name, and leaves it without a place. */
export function withNode(document: Fields, kind: NodeKind, name: string, node: Fields): Added {
  const id = nodeId(kind, freeName(name, takenNames(document, kind)));
  return { document: withValue(document, nodeOf(id).path, node), id };
}

/** Sends a record wire through an unwired block, and on from its `port`. */
export function withBlockInWire(document: Fields, wire: Wire, id: string, port: string): Fields {
  const onward = wireFrom(id, port, wire.to, wire.input);
  const wires = wiresOf(document).map((each) => (wireId(each) === wireId(wire) ? onward : each));
  return withWires(document, [...wires, wireFrom(wire.from, wire.port, id)]);
}

/** Places a block between the ends of a wire, and moves what follows along if there is no room. */
export function withRoomInWire(document: Fields, wire: Wire, id: string, boxes: Boxes): Fields {
  const [start, end] = [boxes.get(wire.from), boxes.get(wire.to)];
  if (!start || !end) return document;
  const place = { x: start.x + STEP, y: end.y };
  const shortfall = Math.max(0, place.x + STEP - end.x);
  const following = pathsAlong(wiresOf(document)).downstreamOf(wire.to);
  const moved = [...boxes].map(([each, { x, y }]): [NodeId, Point] => [
    each,
    { x: following.has(each) ? x + shortfall : x, y },
  ]);
  return withPlaces(document, [...moved, [id, place]]);
}
