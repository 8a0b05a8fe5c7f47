import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Fixture, salesFiles } from '../fixtures.ts';
import type { Job } from '../job.ts';
import { BENCH } from '../paths.ts';
import { scripted } from './scripted.ts';

const SUB_FLOW = 'sale-total.flow.json';

async function salesAndSubFlow(rows: number, folder: string): Promise<Fixture> {
  await copyFile(join(BENCH, 'flows', SUB_FLOW), join(folder, SUB_FLOW));
  return salesFiles(rows, folder);
}

/** Every other file has a receipt. */
async function inbox(count: number, folder: string): Promise<Fixture> {
  for (const inner of ['inbox', 'receipts']) await mkdir(join(folder, inner));
  for (let number = 1; number <= count; number++) {
    await writeFile(join(folder, 'inbox', `${number}.txt`), `Order ${number}\n`.repeat(100));
    if (number % 2 === 0) await writeFile(join(folder, 'receipts', `${number}.txt`), '');
  }
  return { inputs: {} };
}

export const everydayJobs: readonly Job[] = [
  scripted('switch', 500_000, salesFiles),
  scripted('rename', 500_000, salesFiles),
  scripted('flatten', 500_000, salesFiles),
  scripted('limit-and-batch', 500_000, salesFiles),
  scripted('repeat', 200_000, salesFiles),
  scripted('loop-exit', 200_000, salesFiles),
  scripted('stop', 500_000, salesFiles),
  scripted('log', 200_000, salesFiles),
  scripted('call', 500_000, salesAndSubFlow),
  // Its list is one value, which is whole in memory.
  scripted('records', [200_000, 500_000], async (count) => ({ inputs: { count: `${count}` } })),
  scripted('file-list', 10_000, inbox),
  scripted('file-transfer', 2000, inbox),
];
