import { startQuery } from './bigquery.mjs';
import { openOutput } from './sales-io.mjs';
import { lineOf, SELECT_SALES } from './sales-table.mjs';
import { call } from './service.mjs';

const results = await startQuery(SELECT_SALES);
const output = openOutput();
for (let token = '0'; token; ) {
  const { schema, rows, pageToken } = await call('GET', `${results}&pageToken=${token}`);
  const names = schema.fields.map(({ name }) => name);
  for (const row of rows)
    output.write(
      lineOf(
        row.f.map(({ v }) => v),
        names,
      ),
    );
  token = pageToken;
}
output.flush();
