import type { Layout } from './header.ts';
import type { KeyIndex } from './key-index.ts';
import type { Cell, Row } from './load.ts';

/** By the column's position. */
export type Cells = Map<number, Cell>;

/** What some rows of a load do to the sheet. Rows go by the numbers that they have before it. */
export interface Edits {
  updated: Map<number, Cells>;
  removed: Set<number>;
  added: Cells[];
}

/** Comes to the same as writing the rows one by one. */
export function editsFor(rows: readonly Row[], layout: Layout, index: KeyIndex): Edits {
  const updated = new Map<number, Cells>();
  const removed = new Set<number>();
  const added = new Map<string | number, Cells>();
  const { keyPositions } = layout;

  for (const [at, { key, cells }] of rows.entries()) {
    const known = key === undefined ? undefined : index.get(key);
    const matches = known?.filter((number) => !removed.has(number)) ?? [];
    if (cells === null) {
      for (const number of matches) {
        removed.add(number);
        updated.delete(number);
      }
      added.delete(key ?? at);
      continue;
    }
    const placed = cells.map(([name, cell]) => [layout.positionOf(name), cell] as const);
    if (matches.length === 0) {
      added.set(key ?? at, laidOver(added.get(key ?? at), placed));
      continue;
    }
    // A matched key's cell stays as it is: it may be a date or a formula, which text would ruin.
    const besideKey = placed.filter(([position]) => !keyPositions.includes(position));
    for (const number of matches) updated.set(number, laidOver(updated.get(number), besideKey));
  }
  return { updated, removed, added: [...added.values()] };
}

function laidOver(earlier: Cells | undefined, later: (readonly [number, Cell])[]): Cells {
  const cells = earlier ?? new Map();
  for (const [position, cell] of later) cells.set(position, cell);
  return cells;
}
