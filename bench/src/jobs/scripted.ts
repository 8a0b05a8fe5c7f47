import { type Job, USUAL_MEGABYTES } from '../job.ts';

/** A flow against the script of the same name. Both write `out/result.jsonl`. */
export function scripted(name: string, size: number, prepare: Job['prepare']): Job {
  return {
    name,
    measured: { flow: name },
    baseline: { script: name },
    output: 'out/result.jsonl',
    sizes: [size],
    target: { ratio: 2, megabytes: USUAL_MEGABYTES },
    prepare,
  };
}
