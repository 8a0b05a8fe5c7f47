import { DATASET, newJob, PROJECT } from './bigquery.mjs';
import { readSales } from './sales-io.mjs';
import { send } from './service.mjs';

let lines = '';
await readSales('sales.csv', (sale) => {
  lines += `${JSON.stringify(sale)}\n`;
});

const load = {
  destinationTable: { ...DATASET, tableId: 'sales' },
  sourceFormat: 'NEWLINE_DELIMITED_JSON',
  createDisposition: 'CREATE_NEVER',
  writeDisposition: 'WRITE_APPEND',
};
const size = Buffer.byteLength(lines);
const { headers } = await send(
  'POST',
  `/upload${PROJECT}/jobs?uploadType=resumable`,
  newJob({ load }),
  { 'x-upload-content-length': size },
);
await send('PUT', headers.location, lines, { 'content-range': `bytes 0-${size - 1}/${size}` });
