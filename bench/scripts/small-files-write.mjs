import { readFileSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { quote } from './quote.mjs';

const [header, ...rows] = Papa.parse(readFileSync('shops.csv', 'utf8'), {
  skipEmptyLines: true,
}).data;
const files = new Map();
for (const row of rows) {
  const shop = row[1];
  files.set(shop, `${files.get(shop) ?? `${header.join()}\n`}${row.map(quote).join()}\n`);
}
for (const [shop, text] of files) writeFileSync(`out/${shop}.csv`, text);
