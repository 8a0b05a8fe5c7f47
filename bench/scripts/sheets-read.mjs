import { openOutput } from './sales-io.mjs';
import { call } from './service.mjs';

const SPREADSHEET = '/v4/spreadsheets/spreadsheet-1';
const ROWS = 5000;
const cellOf = ({ effectiveValue: value }) => value.stringValue ?? value.numberValue;

const { rowCount } = (await call('GET', SPREADSHEET)).sheets[0].properties.gridProperties;
const output = openOutput();
let header;
for (let top = 1; top <= rowCount; top += ROWS) {
  const { sheets } = await call('GET', `${SPREADSHEET}?ranges='Sales'!A${top}:Z${top + ROWS - 1}`);
  const rows = (sheets[0].data[0].rowData ?? []).map(({ values }) => values.map(cellOf));
  header ??= rows.shift();
  for (const row of rows) {
    output.write(JSON.stringify(Object.fromEntries(header.map((name, at) => [name, row[at]]))));
  }
}
output.flush();
