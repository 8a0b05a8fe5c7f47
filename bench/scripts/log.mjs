import { salesToRecords } from './sales-to-records.mjs';

await salesToRecords((sale, write) => {
  console.error(`Sale ${sale.saleId} in ${sale.city}`);
  write(sale);
});
