import { salesToRecords } from './sales-to-records.mjs';

await salesToRecords(({ saleId, priceCents }, write) => {
  do priceCents = Math.floor(priceCents / 2);
  while (priceCents >= 2000);
  write({ saleId, priceCents });
});
