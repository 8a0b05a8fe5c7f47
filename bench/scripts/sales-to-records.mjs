import { openOutput, readSales } from './sales-io.mjs';

/** Calls `take` with each sale, and a function that writes a record to the script's output. */
export async function salesToRecords(take) {
  const output = openOutput();
  const write = (record) => output.write(JSON.stringify(record));
  await readSales('sales.csv', (sale) => take(sale, write));
  output.flush();
}
