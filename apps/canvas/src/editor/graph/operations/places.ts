import { inDependencyOrder } from '@millrace/flow';
import { entriesOf, type Fields, fieldsFrom, keysOf, type Value } from '@millrace/values';
import { type NodeId, nodeId, nodeOf } from '../../document/nodes.ts';
import { fieldsAt, valueAt, withValue } from '../../document/paths.ts';
import { type Wire, wiresOf } from '../../document/wires.ts';
import {
  type Box,
  boundsOf,
  contains,
  firstFreeBelow,
  onGrid,
  type Point,
  under,
} from './boxes.ts';
import { CARD, heightOf, type Shape, shapesOf } from './shapes.ts';
import { isOrder, wiresBy } from './wiring.ts';

export const GAP = { across: 80, down: 46 };
/** From one block of a chain to the next. */
export const STEP = CARD.width + GAP.across;
export const NOTE = { width: 240, height: 130, leastWidth: 120, leastHeight: 60 };

export type Boxes = ReadonlyMap<NodeId, Box>;

export function nodeIdsOf(document: Fields): NodeId[] {
  return [
    ...keysOf(fieldsAt(document, ['blocks'])),
    ...keysOf(fieldsAt(document, ['triggers'])).map((name) => nodeId('trigger', name)),
    ...keysOf(fieldsAt(document, ['notes'])).map((name) => nodeId('note', name)),
  ];
}

export function writtenPlace(document: Fields, id: NodeId): Point | undefined {
  const place = valueAt(document, ['layout', id]);
  const [x, y] = Array.isArray(place) ? place : [];
  return typeof x === 'number' && typeof y === 'number' ? { x, y } : undefined;
}

/**
 * Callers give every node's place, as those left out would be placed anew around the others.
 * Of two places for one node, the later counts.
 */
export function withPlaces(document: Fields, places: Iterable<readonly [NodeId, Point]>): Fields {
  const changes = [...new Map(places)].flatMap(([id, place]): [NodeId, Value][] => {
    // Adding 0 turns -0 into 0.
    const [x, y] = [Math.round(place.x) + 0, Math.round(place.y) + 0];
    const written = writtenPlace(document, id);
    return written?.x === x && written.y === y ? [] : [[id, [x, y]]];
  });
  if (changes.length === 0) return document;
  const layout = new Map([...entriesOf(fieldsAt(document, ['layout'])), ...changes]);
  return withValue(document, ['layout'], fieldsFrom(layout));
}

/**
 * Where every node is drawn. One that `layout` leaves out stays where it was `shown`, or else gets
 * a free place after what feeds it. This is far quicker than a full layout, and moves nothing else.
 */
export function boxesOf(
  document: Fields,
  shapes: ReadonlyMap<string, Shape> = shapesOf(document),
  shown?: ReadonlyMap<NodeId, Point>,
): Map<NodeId, Box> {
  const boxes = new Map<NodeId, Box>();
  const ids = nodeIdsOf(document);
  for (const id of ids) {
    const place = writtenPlace(document, id) ?? shown?.get(id);
    if (place) boxes.set(id, { x: place.x, y: place.y, ...sizeOf(document, id, shapes.get(id)) });
  }
  if (boxes.size === ids.length) return boxes;

  const wires = wiresOf(document).filter((wire) => shapes.has(wire.from));
  const incoming = wiresBy(wires, 'to');
  const unplaced = branchByBranch(ids, inPortOrder(wires, shapes)).filter((id) => !boxes.has(id));
  const sorted = inDependencyOrder(unplaced, (id) =>
    (incoming.get(id) ?? []).map((wire) => wire.from).filter((from) => !boxes.has(from)),
  );
  const placed: Box[] = [];
  for (const id of 'ordered' in sorted ? sorted.ordered : unplaced) {
    const size = sizeOf(document, id, shapes.get(id));
    const box =
      boxAfter(incoming.get(id) ?? [], size, { boxes, shapes, placed }) ??
      looseBox(id, size, boxes);
    boxes.set(id, box);
    placed.push(box);
  }
  return boxes;
}

/** Those from a block's first port come first, and order wires last. */
export function inPortOrder(wires: readonly Wire[], shapes: ReadonlyMap<string, Shape>): Wire[] {
  const rankOf = (wire: Wire) => {
    const ports = shapes.get(wire.from)?.ports ?? [];
    return isOrder(wire) ? ports.length : ports.indexOf(wire.port);
  };
  return wires.toSorted((one, other) => rankOf(one) - rankOf(other));
}

/** Depth first from each start, so that one branch is whole before the next begins. */
function branchByBranch(ids: readonly NodeId[], wires: readonly Wire[]): NodeId[] {
  const outgoing = wiresBy(wires, 'from');
  const led = new Set(wires.map((wire) => wire.to));
  const visited = new Set<NodeId>();
  const waiting = ids.filter((id) => !led.has(id)).reverse();
  for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
    if (visited.has(id)) continue;
    visited.add(id);
    waiting.push(...(outgoing.get(id) ?? []).map((wire) => wire.to).reverse());
  }
  // Blocks in a cycle are reached from no start.
  return [...new Set([...visited, ...ids])];
}

type Size = Pick<Box, 'width' | 'height'>;

function sizeOf(document: Fields, id: NodeId, shape: Shape | undefined): Size {
  const { kind, path } = nodeOf(id);
  if (kind !== 'note') return { width: CARD.width, height: shape ? heightOf(shape) : CARD.head };
  const [width, height] = ['width', 'height'].map((side) => valueAt(document, [...path, side]));
  return {
    width: typeof width === 'number' ? Math.max(width, NOTE.leastWidth) : NOTE.width,
    height: typeof height === 'number' ? Math.max(height, NOTE.leastHeight) : NOTE.height,
  };
}

interface Surroundings {
  boxes: Boxes;
  shapes: ReadonlyMap<string, Shape>;
  /** Those of the boxes that have just been given a place. */
  placed: readonly Box[];
}

/** Beyond all that feeds it, a row lower for a later port, and under the branches before it. */
function boxAfter(
  wires: readonly Wire[],
  size: Size,
  { boxes, shapes, placed }: Surroundings,
): Box | undefined {
  const feeders = wires.flatMap((wire) => {
    const box = boxes.get(wire.from);
    return box ? [{ wire, box }] : [];
  });
  const main = feeders.find(({ wire }) => wire.input === 'in') ?? feeders[0];
  if (!main) return undefined;
  const isLaterPort = (shapes.get(main.wire.from)?.ports.indexOf(main.wire.port) ?? 0) > 0;
  const x = Math.max(...feeders.map(({ box }) => box.x)) + STEP;
  const branches = placed.filter((box) => box.x >= x);
  const y = Math.max(
    main.box.y + (isLaterPort ? CARD.head + GAP.down : 0),
    ...branches.map((box) => under(box, GAP.down)),
  );
  // A note that lies behind the feeder is a backdrop, and may hold this block too.
  const obstacles = [...boxes.values()].filter((box) => !contains(box, main.box));
  return firstFreeBelow({ x, y, ...size }, obstacles, GAP.down);
}

/** Blocks start under all else, triggers to the left of the blocks, and notes above everything. */
function looseBox(id: NodeId, size: Size, boxes: Boxes): Box {
  const all = boundsOf(boxes.values());
  if (!all) return { x: 0, y: 0, ...size };
  const { kind } = nodeOf(id);
  if (kind === 'note')
    return { ...onGrid({ x: all.x, y: all.y - size.height - GAP.down }), ...size };

  const blocks = [...boxes].filter(([each]) => nodeOf(each).kind === 'block').map(([, box]) => box);
  const bounds = boundsOf(blocks);
  let wanted: Point;
  if (!bounds) wanted = { x: all.x + (kind === 'block' ? STEP : 0), y: all.y };
  else if (kind === 'block') wanted = { x: bounds.x, y: under(bounds, GAP.down) };
  else wanted = { x: bounds.x - STEP, y: blocks.find((box) => box.x === bounds.x)?.y ?? bounds.y };
  return firstFreeBelow({ ...wanted, ...size }, boxes.values(), GAP.down);
}
