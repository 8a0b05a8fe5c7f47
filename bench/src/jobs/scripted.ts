import { type Job, USUAL_MEGABYTES } from '../job.ts';

/** A flow against the script of the same name. */
export function scripted(
  name: string,
  sizes: number | readonly number[],
  prepare: Job['prepare'],
  output = 'out/result.jsonl',
): Job {
  return {
    name,
    measured: { flow: name },
    baseline: { script: name },
    output,
    sizes: [sizes].flat(),
    target: { ratio: 2, megabytes: USUAL_MEGABYTES },
    prepare,
  };
}
