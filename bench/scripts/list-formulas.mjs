import { mapRecords } from './map-lines.mjs';

await mapRecords('orders.jsonl', ({ id, lines }) => ({
  id,
  total: lines.reduce((sum, line) => sum + line.quantity * line.cents, 0),
  bulk: lines
    .filter((line) => line.quantity > 5)
    .map((line) => line.sku)
    .join(';'),
  dearest: lines.toSorted((a, b) => b.cents - a.cents)[0].sku,
  grams: lines.flatMap((line) => line.parcels).reduce((sum, parcel) => sum + parcel.grams, 0),
  sold: lines
    .filter((line) => line.quantity > 0)
    .map(({ sku, quantity, cents }) => ({ sku, cents: quantity * cents })),
}));
