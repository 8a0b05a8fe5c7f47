import { openOutput } from './sales-io.mjs';
import { lineOf, SELECT_SALES } from './sales-table.mjs';
import { partitionOf, run } from './snowflake.mjs';

const result = await run(SELECT_SALES);
const { rowType, partitionInfo } = result.resultSetMetaData;
const names = rowType.map(({ name }) => name.toLowerCase());
const output = openOutput();
for (const number of partitionInfo.keys()) {
  const { data } = number === 0 ? result : await partitionOf(result, number);
  for (const cells of data) output.write(lineOf(cells, names));
}
output.flush();
