import { createWriteStream } from 'node:fs';
import { link, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { CITIES, diceFor } from '@millrace/sample-api';
import yazl from 'yazl';
import { cached, type Fixture } from '../fixtures.ts';
import type { Job } from '../job.ts';
import { salesCsv } from '../sales-data.ts';
import { scripted } from './scripted.ts';

const SEED = 5;
const ENTRIES = 4;
const ATTACHMENT_BYTES = 512 * 1024;

async function zippedSales(rows: number, folder: string): Promise<Fixture> {
  const share = Math.ceil(rows / ENTRIES);
  const sales = await cached(`sales-${share}.csv`, salesCsv(share));
  const zip = new yazl.ZipFile();
  for (let entry = 1; entry <= ENTRIES; entry++) zip.addFile(sales, `sales-${entry}.csv`);
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(join(folder, 'sales.zip')));
  return { inputs: {} };
}

/** As a German spreadsheet saves it, with a title and some empty rows. */
function* messyCsv(rows: number): Iterable<string> {
  yield '\ufeffOrders;;;;\r\n;;;;\r\nOrder ID ;CITY;Amount;Day;Paid\r\n';
  for (let id = 1; id <= rows; id++) {
    const { below, pick } = diceFor(SEED, id);
    const amount = `${below(9) + 1}.${100 + below(900)},${10 + below(90)}`;
    const day = `${below(28) + 1}.${below(12) + 1}.${2024 + below(3)}`;
    yield `${id};${pick(CITIES)};${amount};${day};${pick(['Yes', 'No'])}\r\n`;
    if (id % 100 === 0) yield ';;;;\r\n';
  }
}

async function messyFile(rows: number, folder: string): Promise<Fixture> {
  await link(await cached(`messy-${rows}.csv`, messyCsv(rows)), join(folder, 'orders.csv'));
  return { inputs: {} };
}

async function scans(count: number, folder: string): Promise<Fixture> {
  await mkdir(join(folder, 'scans'));
  const bytes = Buffer.alloc(ATTACHMENT_BYTES).map((_, at) => at * 31 + (at >> 8));
  for (let number = 1; number <= count; number++) {
    await writeFile(join(folder, 'scans', `${number}.pdf`), [`${number}`, bytes]);
  }
  return { inputs: {} };
}

export const fileJobs: readonly Job[] = [
  scripted('zip-read', 1_000_000, zippedSales, 'out/sales.jsonl'),
  scripted('messy-csv', 1_000_000, messyFile, 'out/orders.jsonl'),
  scripted('attachments', 1000, scans, 'out/1.pdf'),
];
