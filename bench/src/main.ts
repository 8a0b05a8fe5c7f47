import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { messageOf } from '@millrace/values';
import { type Comparison, compare } from './compare.ts';
import type { Job } from './job.ts';
import { JOBS } from './jobs.ts';
import { CLI } from './paths.ts';
import { SCALES, sizesOf } from './sizes.ts';
import { tableOf } from './table.ts';
import { judge } from './verdict.ts';
import { VIAS } from './via.ts';

const JOB_NAMES = JOBS.map(({ name }) => name).join(', ');

const USAGE = `Times each flow beside a baseline that gives the same bytes: a hand-written script,
or a plainer flow. The worst come first.

pnpm bench [JOB]... [--via WAY]... [--size SIZE]... [--quick] [--rounds N] [--check]

  JOB          ${JOB_NAMES}. All by default
  --via WAY    ${VIAS.join(', ')}. All by default. The server's memory is read on Linux only
  --size SIZE  small (100 records), usual, large (ten times that), or a number. All three by default
  --quick      Makes the defaults --via cli and --size usual
  --rounds N   Runs of each side; the median counts. 5 by default
  --check      Exit with 1 if a target is missed. A failed run, or outputs that differ, always do`;

function jobNamed(name: string): Job {
  const job = JOBS.find((candidate) => candidate.name === name);
  if (job === undefined) throw new Error(`There is no job "${name}". The jobs are ${JOB_NAMES}.`);
  return job;
}

function positiveCount(flag: string, written: string): number {
  if (!/^[1-9]\d*$/.test(written)) throw new Error(`--${flag} takes a whole number above 0.`);
  return Number(written);
}

function viaNamed(name: string) {
  const via = VIAS.find((candidate) => candidate === name);
  if (via === undefined) throw new Error(`--via takes one of ${VIAS.join(', ')}.`);
  return via;
}

const sizeNamed = (written: string) =>
  SCALES.find((scale) => scale === written) ?? positiveCount('size', written);

function reportFailure(error: unknown): never[] {
  console.error(messageOf(error));
  process.exitCode = 1;
  return [];
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      via: { type: 'string', multiple: true },
      size: { type: 'string', multiple: true },
      quick: { type: 'boolean' },
      rounds: { type: 'string', default: '5' },
      check: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  const jobs = positionals.length > 0 ? positionals.map(jobNamed) : JOBS;
  const vias = (values.via ?? (values.quick ? ['cli'] : VIAS)).map(viaNamed);
  const sizes = (values.size ?? (values.quick ? ['usual'] : SCALES)).map(sizeNamed);
  const rounds = positiveCount('rounds', values.rounds);
  if (!existsSync(CLI)) throw new Error(`${CLI} is missing. Run "node scripts/build.mjs" first.`);

  const comparisons: Comparison[] = [];
  for (const job of jobs) {
    const lacking = await job.lacks?.();
    if (lacking) {
      console.log(`Skipped ${job.name}, which needs ${lacking}.`);
      continue;
    }
    for (const size of sizesOf(job, sizes)) {
      console.error(`Measuring ${job.name} at ${size.toLocaleString('en')}…`);
      // One failure does not cost the hours of measurements around it.
      comparisons.push(...(await compare(job, size, rounds, vias).catch(reportFailure)));
    }
  }
  const verdicts = judge(comparisons);
  const machine = `${availableParallelism()} cores (${cpus()[0]?.model}), Node ${process.version}`;
  console.log(
    `\n${tableOf(verdicts)}\n\nMedian time and highest peak of ${rounds} rounds on ${machine}.`,
  );
  if (values.check && verdicts.some(({ missed }) => missed.length > 0)) process.exitCode = 1;
}

await main().catch(reportFailure);
