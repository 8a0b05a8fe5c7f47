import { parseJson } from '@millrace/kit';
import { blocksVisited } from './direct-report.ts';
import type { RunError, RunResult } from './report.ts';
import { capped } from './samples.ts';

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
    stages: result.stages.map(({ reply: _reply, ...stage }) => ({
      ...stage,
      error: cappedError(stage.error),
    })),
  };
}

/** What of a run is needed to read its report. `record` is its starting record, as JSON. */
type Heading = Pick<RunReport, 'id' | 'flow' | 'mode' | 'startedAt'> & { record?: string | null };

const NO_HEADING: Heading = { id: '', flow: '', mode: 'incremental', startedAt: '' };

/** Reads a report as the store keeps it. That of a direct run is a list, and lacks the heading. */
export function readReport(json: string, heading = NO_HEADING): RunReport {
  if (!json.startsWith('[')) return JSON.parse(json);
  const { id, flow, mode, startedAt, record } = heading;
  const blocks = blocksVisited(parseJson(json, Infinity), parseJson(record ?? '{}', Infinity));
  const ids = Object.keys(blocks);
  const stages = [{ id: ids[0] ?? '', blocks: ids, status: 'succeeded' as const }];
  return { id, flow, mode, startedAt, status: 'succeeded', seconds: 0, blocks, stages, notes: [] };
}

function cappedError(error: RunError | undefined): RunError | undefined {
  return error?.record === undefined ? error : { ...error, record: capped(error.record) };
}
