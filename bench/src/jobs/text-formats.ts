import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { salesFiles } from '../fixtures.ts';
import type { Job } from '../job.ts';
import { measureProcess } from '../measure.ts';
import { BENCH } from '../paths.ts';
import { scripted } from './scripted.ts';

const SIZE = 300_000;

interface Format {
  name: string;
  extension: string;
  /** Settings of `file.write`. */
  writing?: object;
}

const FORMATS: readonly Format[] = [
  { name: 'json', extension: 'json' },
  { name: 'jsonl', extension: 'jsonl' },
  { name: 'tsv', extension: 'tsv' },
  { name: 'lines', extension: 'txt', writing: { line: "saleId & ' ' & city" } },
  { name: 'gzip', extension: 'jsonl.gz' },
];

function readingJob({ name, extension }: Format): Job {
  const source = `sales.${extension}`;
  const job = scripted('convert', SIZE, async (rows, folder) => {
    await salesFiles(rows, folder);
    await measureProcess([join(BENCH, 'scripts', 'convert.mjs'), source, 'sales.csv'], folder);
    return { inputs: { source } };
  });
  return { ...job, name: `${name}-read` };
}

function writingJob({ name, extension, writing }: Format): Job {
  const output = `out/result.${extension}`;
  const job = scripted('convert', SIZE, async (rows, folder) => {
    await salesFiles(rows, folder);
    // Compressed bytes depend on how the text was cut into chunks.
    const collect = async (file: string) =>
      writeFile(file, gunzipSync(await readFile(join(folder, output))));
    return { inputs: { source: 'sales.csv' }, ...(output.endsWith('.gz') && { collect }) };
  });
  const settings = { save: { path: output, ...writing } };
  return { ...job, name: `${name}-write`, measured: { flow: 'convert', settings }, output };
}

export const textFormatJobs: readonly Job[] = FORMATS.flatMap((format) => [
  readingJob(format),
  writingJob(format),
]);
