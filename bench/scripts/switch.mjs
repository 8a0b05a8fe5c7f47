import { salesToRecords } from './sales-to-records.mjs';

function bandOf(cents) {
  if (cents > 15_000) return 'large';
  return cents > 5000 ? 'medium' : 'small';
}

await salesToRecords(({ saleId, city, priceCents }, write) =>
  write({ saleId, city, band: bandOf(priceCents) }),
);
