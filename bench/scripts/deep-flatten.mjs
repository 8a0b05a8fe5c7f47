import { mapLines } from './map-lines.mjs';
import { quote } from './quote.mjs';

function flatten(node, prefix, flat) {
  for (const [key, value] of Object.entries(node)) {
    if (typeof value === 'object' && value !== null) flatten(value, `${prefix}${key}.`, flat);
    else flat[prefix + key] = value;
  }
  return flat;
}

let columns;
await mapLines('deep.jsonl', (line) => {
  const flat = flatten(JSON.parse(line), '', {});
  const heading = columns ? '' : `${Object.keys(flat).join()}\n`;
  columns ??= Object.keys(flat);
  return `${heading}${columns.map((column) => quote(String(flat[column]))).join()}\n`;
});
