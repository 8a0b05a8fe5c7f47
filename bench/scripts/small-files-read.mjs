import { readdirSync, readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { openOutput } from './sales-io.mjs';

const output = openOutput();
for (const name of readdirSync('shops').sort()) {
  const text = readFileSync(`shops/${name}`, 'utf8');
  for (const row of Papa.parse(text, { header: true, skipEmptyLines: true }).data) {
    row.amount = Number(row.amount);
    output.write(JSON.stringify(row));
  }
}
output.flush();
