import { COLUMNS, IS_NUMBER } from './sales-rows.mjs';

export const SELECT_SALES = 'SELECT * FROM sales ORDER BY 1';
export const ROW_OF_PLACES = `(${COLUMNS.map(() => '?')})`;

/** For a service that gives every cell as text. */
export function lineOf(cells, names) {
  const sale = {};
  for (const [at, name] of names.entries())
    sale[name] = IS_NUMBER[at] ? Number(cells[at]) : cells[at];
  return JSON.stringify(sale);
}
