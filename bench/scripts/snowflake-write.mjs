import { salesBatches } from './sales-batches.mjs';
import { ROW_OF_PLACES } from './sales-table.mjs';
import { run } from './snowflake.mjs';

for await (const batch of salesBatches(100)) {
  await run(`INSERT INTO sales VALUES ${batch.map(() => ROW_OF_PLACES)}`, batch.flat());
}
