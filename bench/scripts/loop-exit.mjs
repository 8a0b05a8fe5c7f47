import { salesToRecords } from './sales-to-records.mjs';

await salesToRecords(({ saleId, quantity }, write) => {
  for (let item = 0; item < quantity && item < 3; item++) write({ saleId, item });
});
