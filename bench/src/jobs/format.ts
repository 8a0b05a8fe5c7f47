import { link, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { cached, type Fixture, salesFiles } from '../fixtures.ts';
import type { Job } from '../job.ts';
import { runFixtureFlow } from './fixture-flow.ts';
import { scripted } from './scripted.ts';

const SALES_IN_A_CHUNK = 1000;

/** The sales as CSV, and as the flow that writes this format leaves them. */
function salesAs(extension: string): Job['prepare'] {
  return async (rows, folder) => {
    const fixture = await salesFiles(rows, folder);
    await runFixtureFlow(`${extension}-write`, folder);
    await rename(join(folder, 'out', `sales.${extension}`), join(folder, `sales.${extension}`));
    return fixture;
  };
}

async function salesAsXml(rows: number, folder: string): Promise<Fixture> {
  await link(await cached(`sales-${rows}.xml`, salesXml(rows)), join(folder, 'sales.xml'));
  return { inputs: {} };
}

function* salesXml(rows: number): Iterable<string> {
  let chunk = '<?xml version="1.0" encoding="UTF-8"?>\n<sales>\n';
  for (let id = 1; id <= rows; id++) {
    chunk += `  <sale id="${id}">
    <product>P${id % 9973}</product>
    <customer>Müller &amp; Co ${id % 499}</customer>
    <quantity>${id % 10}</quantity>
    <priceCents>${100 + (id % 19_997)}</priceCents>
    <note>note ${id % 997}</note>
  </sale>\n`;
    if (id % SALES_IN_A_CHUNK !== 0) continue;
    yield chunk;
    chunk = '';
  }
  yield `${chunk}</sales>\n`;
}

export const formatJobs: readonly Job[] = [
  scripted('xlsx-read', [200_000, 1_000_000], salesAs('xlsx'), 'out/sales.jsonl'),
  scripted('xlsx-write', [300_000, 1_000_000], salesAs('xlsx'), 'out/sales.xlsx'),
  scripted('parquet-read', [1_000_000, 5_000_000], salesAs('parquet'), 'out/sales.jsonl'),
  scripted('parquet-write', [500_000, 5_000_000], salesFiles, 'out/sales.parquet'),
  scripted('xml-read', [500_000, 5_000_000], salesAsXml, 'out/sales.jsonl'),
];
