import { salesToRecords } from './sales-to-records.mjs';

let hasEnded = false;
await salesToRecords((sale, write) => {
  hasEnded ||= sale.note === 'end';
  if (!hasEnded) write(sale);
});
