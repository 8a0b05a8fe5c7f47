import { link } from 'node:fs/promises';
import { join } from 'node:path';
import { CITIES, diceFor } from '@millrace/sample-api';
import { cached, type Fixture, salesFiles } from '../fixtures.ts';
import type { Job } from '../job.ts';
import { scripted } from './scripted.ts';

const SEED = 3;

/** Each meeting has one to four visits, in parallel columns. One visit in ten has no room. */
function* meetingsCsv(rows: number): Iterable<string> {
  yield 'id,guests,cities,rooms\n';
  for (let id = 1; id <= rows; id++) {
    const { below, pick } = diceFor(SEED, id);
    const length = below(4) + 1;
    const column = (item: () => string) => Array.from({ length }, item).join(';');
    const guests = column(() => `Guest ${below(5000)}`);
    const rooms = column(() => (below(10) === 0 ? '' : `R${below(40)}`));
    yield `${id},${guests},${column(() => pick(CITIES))},${rooms}\n`;
  }
}

async function meetingsFile(rows: number, folder: string): Promise<Fixture> {
  await link(await cached(`meetings-${rows}.csv`, meetingsCsv(rows)), join(folder, 'meetings.csv'));
  return { inputs: {} };
}

function shapingJob(name: string, size: number, prepare: Job['prepare']): Job {
  return scripted(name, size, prepare, `out/${name}.jsonl`);
}

export const conformJobs: readonly Job[] = [
  shapingJob('conform', 500_000, salesFiles),
  shapingJob('compute', 1_000_000, salesFiles),
  shapingJob('unpivot', 500_000, salesFiles),
  shapingJob('zip-columns', 500_000, meetingsFile),
];
