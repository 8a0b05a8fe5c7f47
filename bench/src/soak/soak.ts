import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type SampleApi, startSampleApi } from '@millrace/sample-api';
import { CLI } from '../paths.ts';
import { type Program, startProgram, TOKEN } from '../server/programs.ts';
import { soakFlows } from './flows.ts';
import { growthIn, HEADINGS, lineOf } from './level.ts';
import { activities, COMPANIES, keepUp } from './load.ts';
import { type Receiver, startReceiver } from './receiver.ts';
import { type Usage, usageOf } from './usage.ts';

const SAMPLES_IN_A_MINUTE = 12;
const SETTLING_SECONDS = 60;
/** The load fills it within the first few minutes. */
const HISTORY_MEGABYTES = 3;

/** Prints as it goes, and gives what went wrong. */
export async function soak(folder: string, minutes: number): Promise<string[]> {
  const api = await startSampleApi({ rows: COMPANIES });
  const receiver = await startReceiver();
  let server: Program | undefined;
  try {
    server = await startServer(folder, soakFlows(api.url, receiver.url));
    const endsAt = performance.now() + minutes * 60_000;
    const [samples, tallies] = await Promise.all([
      watch(server, join(folder, '.millrace'), minutes),
      Promise.all(activities(server.url, api.url, receiver).map((each) => keepUp(each, endsAt))),
    ]);
    console.log(tallies.map(({ name, turns }) => `${turns} ${name}`).join(', '));
    return [
      ...tallies
        .filter(({ failures }) => failures.length > 0)
        .map(({ name, failures }) => `${failures.length} ${name} failed. First: ${failures[0]}`),
      ...(await workLeftUndone(folder, api, receiver)),
      ...(await failedRuns(server)),
      ...growthIn(samples),
    ];
  } finally {
    await server?.stop();
    receiver.close();
    await api.close();
  }
}

function startServer(folder: string, flows: Record<string, object>): Promise<Program> {
  mkdirSync(join(folder, 'flows'));
  for (const [id, flow] of Object.entries(flows)) {
    writeFileSync(join(folder, 'flows', `${id}.flow.json`), JSON.stringify(flow));
  }
  return startProgram(folder, '/healthz', (port) => [
    'env',
    `MILLRACE_HISTORY_MEGABYTES=${HISTORY_MEGABYTES}`,
    process.execPath,
    CLI,
    ...['serve', '--port', port, '--flows', 'flows'],
  ]);
}

async function watch(server: Program, home: string, minutes: number): Promise<Usage[]> {
  const all: Usage[] = [];
  console.log(HEADINGS);
  for (let minute = 1; minute <= minutes; minute++) {
    const samples: Usage[] = [];
    for (let count = 0; count < SAMPLES_IN_A_MINUTE; count++) {
      await sleep(60_000 / SAMPLES_IN_A_MINUTE);
      const usage = usageOf(server.pid, home);
      if (usage) samples.push(usage);
    }
    console.log(lineOf(minute, samples));
    all.push(...samples);
  }
  return all;
}

async function workLeftUndone(
  folder: string,
  api: SampleApi,
  { awaited }: Receiver,
): Promise<string[]> {
  for (let waited = 0; ; waited++) {
    const stale = staleCompanies(join(folder, 'files', 'companies.jsonl'), api);
    const undone = [];
    if (awaited.size > 0) undone.push(`${awaited.size} webhook calls did not run.`);
    if (stale > 0) undone.push(`${stale} companies are missing or stale in the synced file.`);
    if (undone.length === 0 || waited === SETTLING_SECONDS) return undone;
    await sleep(1000);
  }
}

function staleCompanies(file: string, api: SampleApi): number {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : [];
  const names = new Map(lines.map((line) => JSON.parse(line)).map(({ id, name }) => [id, name]));
  return api.companies().filter(({ id, name }) => names.get(id) !== name).length;
}

/** Retention takes successes first, so any others are still there. */
async function failedRuns(server: Program): Promise<string[]> {
  const headers = { authorization: `Bearer ${TOKEN}` };
  const query = 'status=failed,warned,cancelled&limit=1';
  const listing = await (await fetch(`${server.url}/api/runs?${query}`, { headers })).text();
  return JSON.parse(listing).total === 0 ? [] : [`Some runs did not succeed: ${listing}`];
}
