import { createReadStream } from 'node:fs';
import Papa from 'papaparse';
import { IS_NUMBER } from './sales-rows.mjs';

/** The sales as lists of typed cells, `size` at a time. */
export async function* salesBatches(size) {
  const rows = [];
  const input = createReadStream('sales.csv', 'utf8');
  Papa.parse(input, {
    chunk({ data }) {
      for (const row of data) {
        if (row[0] > 0) rows.push(row.map((cell, at) => (IS_NUMBER[at] ? Number(cell) : cell)));
      }
    },
  });
  // The parser sees each chunk as this loop takes it, so the file waits for a slow reader.
  for await (const _chunk of input) {
    while (rows.length >= size) yield rows.splice(0, size);
  }
  while (rows.length > 0) yield rows.splice(0, size);
}
