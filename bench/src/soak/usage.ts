import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { childrenOf } from '../server/programs.ts';

export interface Usage {
  serverMegabytes: number;
  workerMegabytes: number;
  serverHandles: number;
  workerHandles: number;
  workers: number;
  homeMegabytes: number;
}

/** Undefined if a worker or a file went while it was being looked at. */
export function usageOf(server: number, home: string): Usage | undefined {
  try {
    const workers = childrenOf(server);
    return {
      serverMegabytes: megabytesOf(server),
      workerMegabytes: sum(workers.map(megabytesOf)),
      serverHandles: handlesOf(server),
      workerHandles: sum(workers.map(handlesOf)),
      workers: workers.length,
      homeMegabytes: bytesUnder(home) / 2 ** 20,
    };
  } catch (error) {
    const code = error instanceof Error && 'code' in error ? error.code : undefined;
    if (code === 'ENOENT' || code === 'ESRCH') return undefined;
    throw error;
  }
}

const sum = (numbers: readonly number[]) => numbers.reduce((total, each) => total + each, 0);

const handlesOf = (pid: number) => readdirSync(`/proc/${pid}/fd`).length;

function megabytesOf(pid: number): number {
  const kilobytes = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return Number(kilobytes ?? 0) / 1024;
}

function bytesUnder(folder: string): number {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return sum(names.map((name) => statSync(join(folder, name)).size));
}
