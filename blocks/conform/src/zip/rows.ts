import { FieldError, isBlank, type Value } from '@millrace/kit';
import type { Cells } from '../shapes.ts';
import { itemsOf } from '../split.ts';

export interface Zipping {
  /** The names of the parallel columns. */
  columns: readonly string[];
  split: string;
  pads: boolean;
  /** Each row starts with its position. */
  isNumbered: boolean;
}

/**
 * The values of each child row, from one cell for each column. An empty position is null, and an
 * absent column gives no value.
 */
export function zipCells(cells: Cells, zipping: Zipping): Cells[] {
  const lists = cells.map((cell) => itemsOf(cell, zipping.split));
  const count = rowCount(lists);
  if (!zipping.pads) refuseUneven(cells, lists, count, zipping.columns);

  const rows: Cells[] = [];
  for (let position = 0; position < count; position++) {
    const row = lists.map((items, at) => {
      if (cells[at] === undefined) return undefined;
      return isBlank(items[position]) ? null : items[position];
    });
    rows.push(zipping.isNumbered ? [position, ...row] : row);
  }
  return rows;
}

/** Empty positions past the end of another column, as from a stray last delimiter, make no row. */
function rowCount(lists: readonly (readonly Value[])[]): number {
  let shortest = 0;
  let filled = 0;
  for (const items of lists) {
    if (items.length === 0) continue;
    shortest = Math.min(shortest || items.length, items.length);
    filled = Math.max(filled, filledLength(items));
  }
  return Math.max(shortest, filled);
}

function filledLength(items: readonly Value[]): number {
  return items.findLastIndex((item) => !isBlank(item)) + 1;
}

/** In a short column, nothing says which rows its items belong to. An empty one has no such doubt. */
function refuseUneven(
  cells: Cells,
  lists: readonly (readonly Value[])[],
  count: number,
  columns: readonly string[],
): void {
  const short = lists.findIndex((items) => items.length < count && filledLength(items) > 0);
  if (short === -1) return;
  const longer = columns[lists.findIndex((items) => items.length >= count)];
  const reason = `has ${lists[short]?.length} of the ${count} items that "${longer}" has. Set "uneven" to "pad" to fill it with nulls.`;
  throw new FieldError(columns[short] ?? '', cells[short], reason);
}
