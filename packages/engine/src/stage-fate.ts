import { messageOf } from '@millrace/kit';
import { ReadPaused } from '@millrace/kit/http-errors';
import type { Checkpoints } from './commit/checkpoints.ts';
import type { Journal } from './commit/journal.ts';
import type { RunState } from './run-state.ts';
import { BlockFailure } from './signals.ts';
import type { Step } from './steps/step.ts';

/** What becomes of a stage's work. */
export type Fate = 'committed' | 'resumable' | 'paused' | 'discarded' | 'taken';

/** For a stage that failed after a checkpoint. */
export function fateAfter(failure: unknown): Fate {
  const isPaused = failure instanceof BlockFailure && failure.cause instanceof ReadPaused;
  return isPaused ? 'paused' : 'resumable';
}

/** Closes the blocks, and keeps or removes their work. What goes wrong becomes a note of the run. */
export async function release(
  steps: readonly Step[],
  fate: Fate,
  { run, journal, checkpoints }: { run: RunState; journal: Journal; checkpoints: Checkpoints },
): Promise<void> {
  const tidy = async (work: () => unknown) => {
    try {
      await work();
    } catch (error) {
      run.notes.push(`Could not clean up: ${run.redact(messageOf(error))}`);
    }
  };
  for (const { started } of steps) {
    if (fate === 'discarded') await tidy(() => started?.abort?.());
    await tidy(() => started?.close?.());
  }
  if (fate === 'discarded') await tidy(() => journal.discard());
  if (fate === 'taken') await tidy(() => journal.handInLeftovers());
  if (fate === 'paused') await tidy(() => checkpoints.pause());
  if (fate === 'resumable' || fate === 'paused') await tidy(() => journal.setAside());
}
