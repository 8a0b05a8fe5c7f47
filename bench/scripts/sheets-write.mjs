import { salesBatches } from './sales-batches.mjs';
import { COLUMNS } from './sales-rows.mjs';
import { call } from './service.mjs';

function cellOf(value) {
  const kind = typeof value === 'number' ? 'numberValue' : 'stringValue';
  return { userEnteredValue: { [kind]: value } };
}

function append(batch) {
  const rows = batch.map((row) => ({ values: row.map(cellOf) }));
  const requests = [{ appendCells: { sheetId: 0, rows, fields: 'userEnteredValue' } }];
  return call('POST', '/v4/spreadsheets/spreadsheet-1:batchUpdate', { requests });
}

await append([COLUMNS]);
for await (const batch of salesBatches(4000)) await append(batch);
