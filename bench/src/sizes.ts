import type { Job } from './job.ts';

export const SCALES = ['small', 'usual', 'large'] as const;
type Scale = (typeof SCALES)[number];

export const SMALL_SIZE = 100;

export function sizeAt(job: Job, scale: Scale): number {
  const [usual = SMALL_SIZE, large = usual * 10] = job.sizes;
  return { small: Math.min(SMALL_SIZE, usual), usual, large }[scale];
}

/** The numbers of records that were asked for, each once. */
export function sizesOf(job: Job, asked: readonly (Scale | number)[]): number[] {
  return [...new Set(asked.map((size) => (typeof size === 'number' ? size : sizeAt(job, size))))];
}
