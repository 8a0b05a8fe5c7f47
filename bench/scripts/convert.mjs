// Each file's format follows its extension.
import { createReadStream, createWriteStream, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { createGunzip, createGzip } from 'node:zlib';
import Papa from 'papaparse';

const [output, source] = process.argv.slice(2);
const formatOf = (path) => basename(path).split('.')[1];

function openSource() {
  const bytes = createReadStream(source);
  return (source.endsWith('.gz') ? bytes.pipe(createGunzip()) : bytes).setEncoding('utf8');
}

function readRows(take) {
  return new Promise((complete, error) => {
    const chunk = ({ data }) => take(data);
    Papa.parse(openSource(), { header: true, skipEmptyLines: true, chunk, complete, error });
  });
}

async function readLines(take) {
  let rest = '';
  for await (const chunk of openSource()) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop();
    take(lines);
  }
}

const READERS = {
  csv: readRows,
  tsv: readRows,
  json: (take) => take(JSON.parse(readFileSync(source, 'utf8'))),
  jsonl: (take) => readLines((lines) => take(lines.map((line) => JSON.parse(line)))),
  txt: readLines,
};

const jsonOf = (record) => JSON.stringify(record);
const ENCODERS = {
  tsv: (records, header) =>
    `${Papa.unparse(records, { header, delimiter: '\t', newline: '\n' })}\n`,
  json: (records, isFirst) => `${isFirst ? '[' : ','}\n${records.map(jsonOf).join(',\n')}`,
  jsonl: (records) => `${records.map(jsonOf).join('\n')}\n`,
  txt: (records) => records.map(({ saleId, city }) => `${saleId} ${city}\n`).join(''),
};

const file = createWriteStream(output);
const target = output.endsWith('.gz') ? createGzip() : file;
if (target !== file) target.pipe(file);
const encode = ENCODERS[formatOf(output)];
let batches = 0;
await READERS[formatOf(source)]((records) => {
  if (records.length > 0) target.write(encode(records, batches++ === 0));
});
target.end(formatOf(output) === 'json' ? '\n]\n' : '');
