import { csvToLines } from './csv-to-lines.mjs';
import { quote } from './quote.mjs';

let isFirst = true;
csvToLines('wide.csv', (row, header) => {
  const heading = isFirst ? `${header.join()},label\n` : '';
  isFirst = false;
  return `${heading}${row.map(quote).join()},${quote(`${row[1]}-${row[299]}`)}\n`;
});
