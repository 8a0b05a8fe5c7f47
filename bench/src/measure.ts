import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { BENCH } from './paths.ts';

export interface Measurement {
  seconds: number;
  /** Of all threads. A busy machine moves it less than it does `seconds`. */
  cpuSeconds: number;
  peakMegabytes: number;
}

const REPORT_PEAK = join(BENCH, 'src', 'report-peak.cjs');

/** Times a whole Node process, from before it starts until it has exited. */
export async function measureProcess(
  args: readonly string[],
  cwd: string,
  env: Readonly<Record<string, string>> = {},
): Promise<Measurement> {
  const started = performance.now();
  const child = spawn(process.execPath, ['--require', REPORT_PEAK, ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const [[exitCode, signal], , printed, complaints, usage] = await Promise.all([
    once(child, 'close'),
    ...child.stdio.map((stream) => (stream instanceof Readable ? text(stream) : '')),
  ]);
  const seconds = (performance.now() - started) / 1000;
  if (exitCode !== 0) {
    throw new Error(
      `node ${args.join(' ')} ended with ${signal ?? exitCode}.\n${printed}${complaints}`,
    );
  }
  return { seconds, ...JSON.parse(String(usage)) };
}

/** The median times and the highest peak. */
export function summarize(rounds: readonly Measurement[]): Measurement {
  return {
    seconds: median(rounds.map(({ seconds }) => seconds)),
    cpuSeconds: median(rounds.map(({ cpuSeconds }) => cpuSeconds)),
    peakMegabytes: Math.max(...rounds.map(({ peakMegabytes }) => peakMegabytes)),
  };
}

function median(numbers: readonly number[]): number {
  const sorted = [...numbers].sort((a, b) => a - b);
  const middle = sorted.slice(Math.ceil(sorted.length / 2) - 1, Math.floor(sorted.length / 2) + 1);
  return middle.reduce((sum, number) => sum + number, 0) / middle.length;
}
