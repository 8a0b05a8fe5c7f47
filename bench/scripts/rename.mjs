import { salesToRecords } from './sales-to-records.mjs';

await salesToRecords((sale, write) => {
  const {
    saleId: id,
    productId,
    customer,
    city,
    quantity,
    priceCents: cents,
    soldAt: time,
    note,
  } = sale;
  write({ id, productId, customer, city, quantity, cents, time, note });
});
