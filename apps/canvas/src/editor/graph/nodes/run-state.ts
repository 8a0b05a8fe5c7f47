import type { RunOverlay } from '../../store.ts';

export type RunState = 'running' | 'succeeded' | 'warned' | 'failed' | 'stopped';

/** Nothing for a block that the run has not reached. One whose stage did not commit has `stopped`. */
export function runStateOf(run: RunOverlay, id: string): RunState | undefined {
  if (run.failures.has(id)) return 'failed';
  const counts = Object.hasOwn(run.blocks, id) ? run.blocks[id] : undefined;
  if (!counts || counts.in + counts.out === 0) return undefined;
  if (run.status === 'running' || run.status === 'queued') return 'running';
  const isWhole = run.status === 'succeeded' || run.status === 'warned';
  const stage = isWhole ? undefined : run.report?.stages.find(({ blocks }) => blocks.includes(id));
  if (!isWhole && stage?.status !== 'succeeded') return 'stopped';
  return counts.rejected > 0 ? 'warned' : 'succeeded';
}
