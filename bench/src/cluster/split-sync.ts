import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { listenOnLoopback } from '@millrace/testing/storage';
import { CLI } from '../paths.ts';
import { quantile } from '../quantile.ts';
import { type Site, withSite } from './site.ts';

const LATENCY_MILLISECONDS = 500;
const PAGE_RECORDS = 100;
const PARTS = 64;
const PART_PAGES = 4;
/** With room in each part for the records at its bounds. */
const RECORDS = PARTS * (PART_PAGES * PAGE_RECORDS - 10);
const MOST_WORKERS = 4;
/** A worker's default. */
const PARTS_AT_ONCE = 4;

function flowOf(url: string, isSplit: boolean) {
  const bounds = { from: '{{ $part.from }}', to: '{{ $part.to }}' };
  const list = {
    url,
    query: { latency: '{{ $input.latency }}', ...(isSplit && bounds) },
    records: 'results',
    paging: { type: 'cursor', next: 'next', param: 'at' },
    ...(isSplit && { split: { field: 'id', from: 0, to: RECORDS, parts: PARTS } }),
  };
  return {
    version: 1,
    concurrency: MOST_WORKERS,
    inputs: {
      latency: { type: 'number', default: LATENCY_MILLISECONDS },
      file: { type: 'string', default: 'whole' },
    },
    blocks: {
      companies: { type: 'http.list', with: list },
      save: { type: 'file.write', from: 'companies', with: { path: '{{ $input.file }}.csv' } },
    },
  };
}

/** Gives the ids from `from` to `to`, both included, after `latency` milliseconds. */
function slowApi(request: IncomingMessage, response: ServerResponse): void {
  const query = new URL(request.url ?? '', 'http://localhost').searchParams;
  const first = Number(query.get('at') ?? query.get('from') ?? 0);
  const end = Math.min(Number(query.get('to') ?? RECORDS) + 1, RECORDS);
  const results = Array.from({ length: Math.min(PAGE_RECORDS, end - first) }, (_, at) => {
    const id = first + at;
    return { id, name: `Company ${id}`, domain: `company-${id}.example`, employees: id % 900 };
  });
  const next = first + PAGE_RECORDS < end ? first + PAGE_RECORDS : null;
  response.setHeader('content-type', 'application/json');
  setTimeout(() => response.end(JSON.stringify({ results, next })), Number(query.get('latency')));
}

async function secondsUnsplit({ folder }: Site): Promise<number> {
  const startedAt = performance.now();
  const command = [CLI, 'run', 'flows/whole.flow.json', '--home', 'embedded'];
  await promisify(execFile)(process.execPath, command, { cwd: folder });
  return (performance.now() - startedAt) / 1000;
}

/** Child processes start with the first work that they get, and any worker may get the run. */
async function warmUp(site: Site): Promise<void> {
  const inputs = site.workers.map((_, at) => ({ file: `warm-up-${at}`, latency: 20 }));
  await Promise.all(inputs.map((each) => site.secondsToRun('split', each)));
}

async function secondsOn(workers: number, rounds: number, site: Site): Promise<number[]> {
  await site.growTo(workers);
  await warmUp(site);
  const seconds: number[] = [];
  while (seconds.length < rounds) {
    seconds.push(await site.secondsToRun('split', { file: `on-${workers}` }));
  }
  return seconds;
}

function timesOf(workers: number, rounds: number[]): string {
  const waiting = (PARTS * PART_PAGES * LATENCY_MILLISECONDS) / 1000 / (workers * PARTS_AT_ONCE);
  const each = rounds.map((seconds) => seconds.toFixed(1)).join(', ');
  return `${quantile(rounds, 0.5).toFixed(1)} s (${each}), of which ${waiting} s is the API's latency`;
}

export async function measureSplitSync(): Promise<void> {
  const api = await listenOnLoopback(slowApi);
  const flows = { whole: flowOf(api.origin, false), split: flowOf(api.origin, true) };
  await withSite(flows, async (site) => {
    const onWorkers = async () => ({
      one: await secondsOn(1, 1, site),
      four: await secondsOn(MOST_WORKERS, 5, site),
    });
    // The unsplit run only waits, so it can go on beside the others.
    const [whole, { one, four }] = await Promise.all([secondsUnsplit(site), onWorkers()]);

    const expected = readFileSync(join(site.folder, 'whole.csv'));
    for (const name of ['on-1.csv', 'on-4.csv']) {
      if (!expected.equals(readFileSync(join(site.folder, 'files', name)))) {
        throw new Error(`${name} differs from the output of the unsplit sync.`);
      }
    }
    console.log(
      `${RECORDS.toLocaleString('en')} records, ${PAGE_RECORDS} a page, ${LATENCY_MILLISECONDS} ms a request. The outputs are the same.`,
    );
    console.log(`  Unsplit, by "millrace run": ${whole.toFixed(1)} s`);
    console.log(`  ${PARTS} parts on 1 worker: ${timesOf(1, one)}`);
    console.log(`  ${PARTS} parts on 4 workers: ${timesOf(MOST_WORKERS, four)}`);
    const gain = quantile(one, 0.5) / quantile(four, 0.5);
    console.log(`  Four workers are ${gain.toFixed(2)} times as fast as one.`);
  }).finally(api.stop);
}
