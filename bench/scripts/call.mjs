import { salesToRecords } from './sales-to-records.mjs';

const totalOf = ({ saleId, quantity, priceCents }, place) => ({
  saleId,
  place,
  cents: quantity * priceCents,
});

await salesToRecords((sale, write) => write(totalOf(sale, sale.city)));
