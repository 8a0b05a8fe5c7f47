export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** Dragged nodes snap to it, so that they are easy to line up. */
export const GRID = 10;

export function onGrid({ x, y }: Point): Point {
  return { x: Math.round(x / GRID) * GRID, y: Math.round(y / GRID) * GRID };
}

export function boundsOf(boxes: Iterable<Box>): Box | undefined {
  const all = [...boxes];
  if (all.length === 0) return undefined;
  const x = Math.min(...all.map((box) => box.x));
  const y = Math.min(...all.map((box) => box.y));
  const right = Math.max(...all.map((box) => box.x + box.width));
  const bottom = Math.max(...all.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

export function grown({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function contains({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

export function middleOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** The first line of the grid that is at least `gap` under a box. */
export function under({ y, height }: Box, gap: number): number {
  return Math.ceil((y + height + gap) / GRID) * GRID;
}

/** The first place, straight down from the wanted one, that is at least `gap` from the others. */
export function firstFreeBelow(wanted: Box, others: Iterable<Box>, gap: number): Box {
  const inColumn = [...others]
    .filter((box) => box.x < wanted.x + wanted.width && wanted.x < box.x + box.width)
    .sort((one, other) => one.y - other.y);
  let { y } = wanted;
  for (const box of inColumn) {
    if (box.y < y + wanted.height + gap && y < box.y + box.height + gap) y = under(box, gap);
  }
  return { ...wanted, y };
}

/** The nearest box in a direction, such as `{ x: 1, y: 0 }`. Being in line counts for most. */
export function nearestTowards<Key>(
  boxes: ReadonlyMap<Key, Box>,
  start: Point,
  direction: Point,
): Key | undefined {
  let nearest: { key: Key; distance: number } | undefined;
  for (const [key, box] of boxes) {
    const [across, down] = [box.x - start.x, box.y - start.y];
    const ahead = across * direction.x + down * direction.y;
    const aside = Math.abs(across * direction.y + down * direction.x);
    const distance = ahead + 3 * aside;
    if (ahead > 0 && distance < (nearest?.distance ?? Infinity)) nearest = { key, distance };
  }
  return nearest?.key;
}
