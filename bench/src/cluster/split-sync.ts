import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { listenOnLoopback } from '@millrace/testing/storage';
import { CLI } from '../paths.ts';
import { quantile } from '../quantile.ts';
import { type Site, withSite } from './site.ts';

const LATENCY_MILLISECONDS = 200;
const PAGE_RECORDS = 100;
const PARTS = 64;
/** Eight pages for each part, with room for the records at its bounds. */
const RECORDS = PARTS * (8 * PAGE_RECORDS - 10);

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

async function secondsOn(workers: number, rounds: number, site: Site): Promise<number[]> {
  await site.growTo(workers);
  // Child processes start with the first work that they get.
  await site.secondsToRun('split', { file: 'warm-up', latency: 20 });
  const seconds: number[] = [];
  while (seconds.length < rounds) {
    seconds.push(await site.secondsToRun('split', { file: `on-${workers}` }));
  }
  return seconds;
}

export async function measureSplitSync(): Promise<void> {
  const api = await listenOnLoopback(slowApi);
  const flows = { whole: flowOf(api.origin, false), split: flowOf(api.origin, true) };
  await withSite(flows, async (site) => {
    const onWorkers = async () => ({
      one: await secondsOn(1, 1, site),
      four: await secondsOn(4, 5, site),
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
    const [onOne, onFour] = [quantile(one, 0.5), quantile(four, 0.5)];
    const each = four.map((seconds) => seconds.toFixed(1)).join(', ');
    console.log(`  ${PARTS} parts on 1 worker: ${onOne.toFixed(1)} s`);
    console.log(
      `  ${PARTS} parts on 4 workers: ${onFour.toFixed(1)} s (${each}), ${(onOne / onFour).toFixed(2)} times as fast`,
    );
  }).finally(api.stop);
}
