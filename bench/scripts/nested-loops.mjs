import { mapLines } from './map-lines.mjs';

await mapLines('orders.jsonl', (line) => {
  const { id, lines } = JSON.parse(line);
  let text = '';
  for (const { sku, parcels } of lines) {
    for (const [parcel, { grams }] of parcels.entries()) {
      if (grams > 4500) text += `${JSON.stringify({ order: id, sku, parcel, grams })}\n`;
    }
  }
  return text;
});
