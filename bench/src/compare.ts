import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Contender } from './contender.ts';
import type { Job } from './job.ts';
import { type Measurement, summarize } from './measure.ts';
import { CACHE } from './paths.ts';
import type { Via } from './via.ts';

export interface Comparison {
  job: Job;
  size: number;
  via: Via;
  flow: Measurement;
  baseline: Measurement;
}

/** Runs a job's flow and its baseline in turn. If their outputs differ, it keeps both and throws. */
export async function compare(
  job: Job,
  size: number,
  rounds: number,
  vias: readonly Via[] = ['cli'],
): Promise<Comparison[]> {
  await mkdir(CACHE, { recursive: true });
  const root = await mkdtemp(join(CACHE, `${job.name}-`));
  const folder = join(root, 'files');
  await mkdir(folder);
  const fixture = await job.prepare(size, folder);
  // A script is the same whichever way the flow is run, so one serves all the pairs.
  const script =
    'script' in job.baseline ? new Contender(job, 'baseline', 'cli', fixture, folder) : undefined;
  const pairs = vias.map((via) => ({
    via,
    flow: new Contender(job, 'measured', via, fixture, folder),
    baseline: script ?? new Contender(job, 'baseline', via, fixture, folder),
  }));
  const contenders = [...new Set(pairs.flatMap(({ flow, baseline }) => [baseline, flow]))];
  try {
    for (let round = 0; round < rounds; round++) {
      for (const next of contenders) await next.run();
      for (const { flow, baseline } of pairs) {
        await checkSameBytes(flow.keptOutput, baseline.keptOutput);
      }
      // Taking turns to go first spreads warm caches and a drifting load over all.
      contenders.reverse();
    }
  } finally {
    await fixture.close?.();
  }
  await rm(root, { recursive: true });
  return pairs.map(({ via, flow, baseline }) => ({
    job,
    size,
    via,
    flow: summarize(flow.rounds),
    baseline: summarize(baseline.rounds),
  }));
}

export async function checkSameBytes(flowOutput: string, baselineOutput: string): Promise<void> {
  if ((await digestOf(flowOutput)) === (await digestOf(baselineOutput))) return;
  throw new Error(`The outputs differ:\n  ${flowOutput}\n  ${baselineOutput}`);
}

async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex');
}
