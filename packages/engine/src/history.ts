import { type Block, isFields, parseJson, stringifyJson, toValue, type Value } from '@millrace/kit';
import { blockOfType } from './block-of-type.ts';
import { blocksVisited } from './direct-report.ts';
import type { RunError, RunResult } from './report.ts';
import { capped } from './samples.ts';

/** What the store keeps of a run: all but its records, of which only capped samples. */
type RunReport = Omit<RunResult, 'output' | 'rejects'>;

function reportOf({ output: _output, rejects: _rejects, ...result }: RunResult): RunReport {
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

/** What a report adds to its run's row in the store. */
export type Findings = Omit<RunReport, 'id' | 'flow' | 'mode' | 'startedAt'>;

export function writeReport(result: RunResult): string {
  return stringifyJson(toValue(reportOf(result)));
}

/** A direct run's report is a list, and needs the run's starting record for its samples. */
export function readReport(json: string, start: Value = {}): Findings {
  const exact = parseJson(json, Number.POSITIVE_INFINITY);
  if (Array.isArray(exact)) {
    const blocks = blocksVisited(exact, start);
    const ids = Object.keys(blocks);
    const stages = [{ id: ids[0] ?? '', blocks: ids, status: 'succeeded' as const }];
    return { status: 'succeeded', seconds: 0, blocks, stages, notes: [] };
  }
  // The second reading has the types, and the first has every digit of users' records.
  const report: RunReport = JSON.parse(json);
  return isFields(exact) ? Object.assign(report, exact) : report;
}

/** A run in one figure: the records that its sinks wrote or, if it has none, that its sources read. */
export function recordsIn(
  { blocks, stages }: Pick<Findings, 'blocks' | 'stages'>,
  types: readonly Block[],
): number {
  const ofKind = (kind: Block['kind']) =>
    Object.entries(blocks).filter(([, { type }]) => blockOfType(types, type)?.kind === kind);
  const sinks = ofKind('sink');
  const committed = new Set(
    stages.filter(({ status }) => status === 'succeeded').flatMap((stage) => stage.blocks),
  );
  const counted = sinks.length > 0 ? sinks.filter(([id]) => committed.has(id)) : ofKind('source');
  return counted.reduce((sum, [, { out }]) => sum + out, 0);
}

function cappedError(error: RunError | undefined): RunError | undefined {
  return error?.record === undefined ? error : { ...error, record: capped(error.record) };
}
