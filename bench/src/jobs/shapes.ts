import { link, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cached, type Fixture, sampleApi } from '../fixtures.ts';
import { type Job, USUAL_MEGABYTES } from '../job.ts';
import * as data from '../shape-data.ts';

const ROWS_IN_A_SMALL_FILE = 10;

function inputFile(name: string, lineOf: (id: number) => string, header?: string): Job['prepare'] {
  return async (rows, folder) => {
    const lines = data.linesOf(rows, lineOf, header);
    await link(await cached(`${rows}-${name}`, lines), join(folder, name));
    return { inputs: {} };
  };
}

const jsonLines = (name: string, recordOf: (id: number) => object) =>
  inputFile(name, (id) => JSON.stringify(recordOf(id)));

const wideCsv = inputFile('wide.csv', (id) => data.wideRow(id).join(), data.WIDE_COLUMNS.join());
const wideJson = jsonLines('wide.jsonl', (id) =>
  Object.fromEntries(data.wideRow(id).map((value, index) => [data.WIDE_COLUMNS[index], value])),
);
const deep = jsonLines('deep.jsonl', data.deepRecord);
const textsJson = jsonLines('texts.jsonl', (id) => ({ id, body: data.longText(id) }));
const textsCsv = inputFile(
  'texts.csv',
  (id) => `${id},"${data.longText(id).replaceAll('"', '""')}"`,
  'id,body',
);
const nonLatin = inputFile('non-latin.csv', data.nonLatinLine, data.NON_LATIN_HEADER);
const orders = jsonLines('orders.jsonl', data.order);

const smallLine = (id: number) => `${id},shop-${Math.ceil(id / ROWS_IN_A_SMALL_FILE)},${id % 97}`;
const SMALL_HEADER = 'id,shop,amount';

async function smallFiles(rows: number, folder: string): Promise<Fixture> {
  await mkdir(join(folder, 'shops'));
  for (let before = 0; before < rows; before += ROWS_IN_A_SMALL_FILE) {
    const lines = data.linesOf(ROWS_IN_A_SMALL_FILE, (id) => smallLine(before + id), SMALL_HEADER);
    await writeFile(join(folder, 'shops', `${before}.csv`), [...lines].join(''));
  }
  return { inputs: {} };
}

/** The output is a folder, so its files are compared end to end, each under its name. */
async function fileToSplit(rows: number, folder: string): Promise<Fixture> {
  const out = join(folder, 'out');
  async function* namesAndContents() {
    for (const name of (await readdir(out)).sort()) yield* [name, await readFile(join(out, name))];
  }
  return {
    ...(await inputFile('shops.csv', smallLine, SMALL_HEADER)(rows, folder)),
    async collect(file) {
      await writeFile(file, namesAndContents());
      await rm(out, { recursive: true });
    },
  };
}

function shapeJob(name: string, size: number, format: string, prepare: Job['prepare']): Job {
  return {
    name,
    measured: { flow: name },
    baseline: { script: name },
    output: `out/result.${format}`,
    sizes: [size],
    target: { megabytes: USUAL_MEGABYTES },
    prepare,
  };
}

export const shapeJobs: readonly Job[] = [
  shapeJob('wide-csv', 30_000, 'csv', wideCsv),
  shapeJob('wide-json', 20_000, 'jsonl', wideJson),
  shapeJob('deep', 100_000, 'jsonl', deep),
  shapeJob('deep-flatten', 30_000, 'csv', deep),
  shapeJob('long-texts-json', 1000, 'csv', textsJson),
  shapeJob('long-texts-csv', 1000, 'jsonl', textsCsv),
  shapeJob('non-latin', 500_000, 'jsonl', nonLatin),
  shapeJob('long-ids', 500_000, 'jsonl', inputFile('long-ids.jsonl', data.longIdsLine)),
  {
    ...shapeJob('pages-of-10', 50_000, 'csv', async (rows) => ({
      ...(await sampleApi({ rows })),
      env: { PAGE_SIZE: '10' },
    })),
    measured: { flow: 'api-to-csv', settings: { companies: { query: { limit: 10 } } } },
    baseline: { script: 'api-to-csv' },
    output: 'out/companies.csv',
  },
  shapeJob('small-files-read', 100_000, 'jsonl', smallFiles),
  shapeJob('small-files-write', 30_000, 'csv', fileToSplit),
  shapeJob('loop-variables', 200_000, 'jsonl', orders),
  shapeJob('nested-loops', 200_000, 'jsonl', orders),
  shapeJob('list-formulas', 200_000, 'jsonl', orders),
  shapeJob('regex-formulas', 200_000, 'jsonl', orders),
  shapeJob('date-formulas', 200_000, 'jsonl', orders),
];
