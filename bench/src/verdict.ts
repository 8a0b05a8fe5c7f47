import type { Comparison } from './compare.ts';
import { SMALL_SIZE, sizeAt } from './sizes.ts';

const RATIO_TO_A_SCRIPT = 2;
const START_UP_SECONDS = 0.25;
const MOST_GROWTH = 1.5;
/** A job's own target is for the process that runs it. A server may hold this much beside it. */
const SERVER_MEGABYTES = 120;

export interface Verdict extends Comparison {
  mostSeconds: number | undefined;
  /** The time for one record, as a multiple of that at the job's usual size. */
  growth: number | undefined;
  missed: string[];
  /** The largest share of an allowance that was used; above 1 it was missed. */
  strain: number;
}

/** Holds each comparison to its targets, and gives the worst first. */
export function judge(comparisons: readonly Comparison[]): Verdict[] {
  return comparisons
    .map((comparison) => verdictOn(comparison, comparisons))
    .sort((a, b) => b.strain - a.strain);
}

function verdictOn(comparison: Comparison, all: readonly Comparison[]): Verdict {
  const { job, via, flow } = comparison;
  const mostSeconds = mostSecondsFor(comparison);
  const growth = growthOf(comparison, all);
  const shares = {
    time: flow.seconds / (mostSeconds ?? Infinity),
    memory: flow.peakMegabytes / (job.target.megabytes + (via === 'server' ? SERVER_MEGABYTES : 0)),
    growth: (growth ?? 0) / MOST_GROWTH,
  };
  const missed = Object.entries(shares).flatMap(([name, share]) => (share > 1 ? [name] : []));
  return { ...comparison, mostSeconds, growth, missed, strain: Math.max(...Object.values(shares)) };
}

function mostSecondsFor({ job, size, baseline }: Comparison): number | undefined {
  if (job.target.seconds !== undefined) return job.target.seconds;
  const ratio = job.target.ratio ?? ('script' in job.baseline ? RATIO_TO_A_SCRIPT : undefined);
  if (ratio === undefined) return undefined;
  return baseline.seconds * ratio + (size <= SMALL_SIZE ? START_UP_SECONDS : 0);
}

function growthOf({ job, via, size, flow }: Comparison, all: readonly Comparison[]) {
  const usualSize = sizeAt(job, 'usual');
  const usual = all.find((it) => it.job === job && it.via === via && it.size === usualSize);
  if (usual === undefined || size <= usualSize) return undefined;
  return flow.seconds / (usual.flow.seconds * (size / usualSize));
}
