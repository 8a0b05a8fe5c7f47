import { inDependencyOrder } from '@millrace/flow';
import { entriesOf, type Fields, fieldsFrom, keysOf, type Value } from '@millrace/values';
import { type NodeId, nodeId, nodeOf } from '../../document/nodes.ts';
import { fieldsAt, valueAt, withValue } from '../../document/paths.ts';
import { type Wire, wiresOf } from '../../document/wires.ts';
import { type Box, boundsOf, contains, firstFreeBelow, type Point } from './boxes.ts';
import { CARD, heightOf, type Shape, shapesOf } from './shapes.ts';
import { wiresBy } from './wiring.ts';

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

export function withPlaces(document: Fields, places: Iterable<readonly [NodeId, Point]>): Fields {
  const changes = [...places].flatMap(([id, place]): [NodeId, Value][] => {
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

  const incoming = wiresBy(wiresOf(document), 'to');
  const unplaced = ids.filter((id) => !boxes.has(id));
  const sorted = inDependencyOrder(unplaced, (id) =>
    (incoming.get(id) ?? [])
      .map((wire) => wire.from)
      .filter((from) => shapes.has(from) && !boxes.has(from)),
  );
  for (const id of 'ordered' in sorted ? sorted.ordered : unplaced) {
    const size = sizeOf(document, id, shapes.get(id));
    const wires = incoming.get(id) ?? [];
    boxes.set(id, boxAfter(wires, size, boxes, shapes) ?? looseBox(id, size, boxes));
  }
  return boxes;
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

/** Beyond all that feeds it, and a row lower for each later port. */
function boxAfter(
  wires: readonly Wire[],
  size: Size,
  boxes: Boxes,
  shapes: ReadonlyMap<string, Shape>,
): Box | undefined {
  const feeders = wires.flatMap((wire) => {
    const box = boxes.get(wire.from);
    return box ? [{ wire, box }] : [];
  });
  const main = feeders.find(({ wire }) => wire.input === 'in') ?? feeders[0];
  if (!main) return undefined;
  const row = Math.max(0, shapes.get(main.wire.from)?.ports.indexOf(main.wire.port) ?? 0);
  const x = Math.max(...feeders.map(({ box }) => box.x)) + STEP;
  const y = main.box.y + row * (CARD.head + GAP.down);
  // A note that lies behind the feeder is a backdrop, and may hold this block too.
  const obstacles = [...boxes.values()].filter((box) => !contains(box, main.box));
  return firstFreeBelow({ x, y, ...size }, obstacles, GAP.down);
}

/** Blocks start under all else, triggers to the left of the blocks, and notes above everything. */
function looseBox(id: NodeId, size: Size, boxes: Boxes): Box {
  const all = boundsOf(boxes.values());
  if (!all) return { x: 0, y: 0, ...size };
  const { kind } = nodeOf(id);
  if (kind === 'note') return { x: all.x, y: all.y - size.height - GAP.down, ...size };

  const blocks = [...boxes].filter(([each]) => nodeOf(each).kind === 'block').map(([, box]) => box);
  const bounds = boundsOf(blocks);
  let wanted: Point;
  if (!bounds) wanted = { x: all.x + (kind === 'block' ? STEP : 0), y: all.y };
  else if (kind === 'block') wanted = { x: bounds.x, y: bounds.y + bounds.height + GAP.down };
  else wanted = { x: bounds.x - STEP, y: blocks.find((box) => box.x === bounds.x)?.y ?? bounds.y };
  return firstFreeBelow({ ...wanted, ...size }, boxes.values(), GAP.down);
}
