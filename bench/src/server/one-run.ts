import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cpuOf } from '../cluster/cpu.ts';
import type { Measurement } from '../measure.ts';
import { CLI } from '../paths.ts';
import type { FlowRun } from '../via.ts';
import { callApi, childrenOf, startProgram } from './programs.ts';

const WARM_UP = { version: 1, blocks: { nothing: { type: 'map', with: { value: '1' } } } };
const POLL_MILLISECONDS = 100;

/** Times one run on a server that has published the folder's flows, and has a worker waiting. */
export async function measureOnServer(run: FlowRun): Promise<Measurement> {
  const { file, folder, home, inputs, env } = run;
  await writeFile(join(folder, 'warm-up.flow.json'), JSON.stringify(WARM_UP));
  const places = ['--home', home, '--files', folder, '--flows', folder];
  const server = await startProgram(
    folder,
    '/healthz',
    (port) => [process.execPath, CLI, 'serve', '--port', port, ...places],
    env,
  );
  try {
    await timeRun(server.url, 'warm-up', {});
    const cpuBefore = cpuSecondsOf(server.pid);
    return {
      seconds: await timeRun(server.url, basename(file, '.flow.json'), inputs),
      cpuSeconds: cpuSecondsOf(server.pid) - cpuBefore,
      peakMegabytes: peakMegabytesOf(server.pid),
    };
  } finally {
    await server.stop();
  }
}

/** From the request to the end that the run records, so that the gaps between polls do not count. */
async function timeRun(url: string, flow: string, inputs: FlowRun['inputs']): Promise<number> {
  const askedAt = Date.now();
  const { id } = await callApi(url, 'POST', `/api/flows/${flow}/runs`, { inputs });
  for (;;) {
    await sleep(POLL_MILLISECONDS);
    const { status, endedAt, error } = await callApi(url, 'GET', `/api/runs/${id}`);
    if (status === 'succeeded' || status === 'warned')
      return (Date.parse(endedAt) - askedAt) / 1000;
    if (endedAt) throw new Error(`The server's run ended as ${status}: ${error}`);
  }
}

function cpuSecondsOf(pid: number): number {
  const { own, children } = cpuOf(pid);
  return (own + children) / 1000;
}

/** The sum of each process's own peak. */
function peakMegabytesOf(pid: number): number {
  const own = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return childrenOf(pid).reduce((sum, child) => sum + peakMegabytesOf(child), Number(own) / 1024);
}
