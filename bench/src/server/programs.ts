import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { freeOrigin } from '@millrace/testing/programs';
import { BENCH, CACHE, CLI } from '../paths.ts';

export const TOKEN = 'the-token-of-the-benchmark';

export interface Program {
  pid: number;
  url: string;
  /** From the start of its process to its first 200. */
  readySeconds: number;
  /** Resident, with its child processes. */
  megabytes(): number;
  stop(): Promise<void>;
}

/** On the checkout's disk: the temporary folder may be in memory, where a flush costs nothing. */
export async function inNewFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, 'server-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** `millrace serve`, with these of the benchmark's flows. */
export function startMillrace(folder: string, ...flows: string[]): Promise<Program> {
  mkdirSync(join(folder, 'flows'), { recursive: true });
  for (const name of flows.map((flow) => `${flow}.flow.json`)) {
    copyFileSync(join(BENCH, 'flows', name), join(folder, 'flows', name));
  }
  const publishing = flows.length > 0 ? ['--flows', 'flows'] : [];
  return startProgram(folder, '/healthz', (port) => [
    process.execPath,
    CLI,
    'serve',
    '--port',
    port,
    ...publishing,
  ]);
}

export async function startProgram(
  folder: string,
  readyPath: string,
  commandOn: (port: string) => [string, ...string[]],
  variables: Readonly<Record<string, string>> = {},
): Promise<Program> {
  const url = await freeOrigin();
  const [command, ...args] = commandOn(new URL(url).port);
  const isReady = () =>
    fetch(url + readyPath).then(
      ({ ok }) => ok,
      () => false,
    );
  // The first request loads `fetch` itself, which is not to be timed.
  await isReady();
  const startedAt = performance.now();
  const env = { ...process.env, ...variables, HOME: folder, MILLRACE_TOKEN: TOKEN };
  const child = spawn(command, args, { cwd: folder, env, stdio: ['ignore', 'ignore', 'pipe'] });
  const complaints = text(child.stderr);
  const exited = once(child, 'exit');
  while (!(await isReady())) {
    if (child.exitCode !== null)
      throw new Error(`${args.join(' ')} exited with ${child.exitCode}.\n${await complaints}`);
    await sleep(10);
  }
  return {
    pid: child.pid ?? 0,
    url,
    readySeconds: (performance.now() - startedAt) / 1000,
    megabytes: () => residentMegabytes(child.pid ?? 0),
    async stop() {
      child.kill();
      await exited;
    },
  };
}

export async function callApi(url: string, method: string, path: string, body?: object) {
  const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
  const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
  const reply = await response.text();
  if (!response.ok) throw new Error(`${method} ${path}: ${reply}`);
  return JSON.parse(reply || '{}');
}

function residentMegabytes(pid: number): number {
  const own = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return childrenOf(pid).reduce((sum, child) => sum + residentMegabytes(child), Number(own) / 1024);
}

export function childrenOf(pid: number): number[] {
  const listed = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return [...listed].map(Number);
}
