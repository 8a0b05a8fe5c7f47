import { openOutput, readSales } from './sales-io.mjs';

const output = openOutput();
const sales = [];
const writeBatch = () => output.write(JSON.stringify({ sales: sales.splice(0) }));
let seen = 0;
await readSales('sales.csv', (sale) => {
  if (++seen > 10 && sales.push(sale) === 100) writeBatch();
});
if (sales.length > 0) writeBatch();
output.flush();
