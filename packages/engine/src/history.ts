import { excerpt, stringifyJson, type Value } from '@millrace/kit';
import type { RunError, RunResult } from './report.ts';

const LONGEST_SAMPLE = 4000;

/** What the store keeps of a run: all but its records, of which only capped samples. */
export type RunReport = Omit<RunResult, 'output' | 'rejects'>;

export function reportOf({ output: _output, rejects: _rejects, ...result }: RunResult): RunReport {
  const blocks = Object.entries(result.blocks).map(([id, { samples, ...block }]) => [
    id,
    { ...block, samples: { in: samples.in.map(capped), out: samples.out.map(capped) } },
  ]);
  return {
    ...result,
    blocks: Object.fromEntries(blocks),
    error: cappedError(result.error),
    stages: result.stages.map((stage) => ({ ...stage, error: cappedError(stage.error) })),
  };
}

/** Reads a report as the store keeps it. */
export function readReport(json: string): RunReport {
  return JSON.parse(json);
}

function cappedError(error: RunError | undefined): RunError | undefined {
  return error?.record === undefined ? error : { ...error, record: capped(error.record) };
}

function capped(record: Value): Value {
  return stringifyJson(record).length > LONGEST_SAMPLE ? excerpt(record, LONGEST_SAMPLE) : record;
}
