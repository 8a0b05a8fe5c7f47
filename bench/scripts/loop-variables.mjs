import { mapRecords } from './map-lines.mjs';

let linesSoFar = 0;
await mapRecords('orders.jsonl', ({ id, lines }) => {
  let total = 0;
  for (const { quantity, cents } of lines) {
    total += quantity * cents;
    linesSoFar++;
  }
  return { id, total, linesSoFar };
});
