import type { MaybePromise, Value } from '@millrace/values';
import { z } from 'zod';
import type { BlockContext } from './context.ts';
import { needsFullRun } from './pointer-control.ts';
import type { OnFull } from './table-settings.ts';

const entrySchema = z.object({
  /** Its last commit left rows of its own in the table. */
  hasRows: z.boolean(),
  /** The table's `generation` when it last wrote. */
  generation: z.string().nullable(),
});

export interface LoadTarget {
  noun: 'table' | 'sheet';
  name: string;
  exists: boolean;
  hasRows(): MaybePromise<boolean>;
}

/**
 * Whether a full run must add to the earlier rows of a keyed output, and remove none. A rejected
 * record may have no readable key, so its row cannot be told from that of a deleted one.
 */
export async function sparesEarlierRows(
  context: BlockContext,
  hasRows: () => MaybePromise<boolean>,
): Promise<boolean> {
  if (!context.sync.isFull || !context.sync.lacksRejected() || !(await hasRows())) return false;
  context.warn(
    'The full run rejected records, so it kept the earlier rows, even those that the source no longer has. A full run with no rejects removes those.',
  );
  return true;
}

/**
 * Remembers that an incremental load has written to a table or a sheet, so that it never adds
 * changes to one that has lost the records before them. Each writer has an entry of its own, and
 * needs no lock.
 */
export class Ledger {
  private constructor(
    private readonly keys: { writer: string; generation: string },
    private readonly entry: z.output<typeof entrySchema> | undefined,
    /** Changes each time that a load replaces the table's rows. */
    private readonly generation: string | null,
    private readonly context: BlockContext,
  ) {}

  static async open(blockType: string, location: string, context: BlockContext): Promise<Ledger> {
    const writer = [location, context.run.flow, context.sync.inputsKey, context.stateId];
    const keys = {
      writer: `${blockType} ${JSON.stringify(writer)}`,
      generation: `${blockType} ${JSON.stringify([location])}`,
    };
    const entry = entrySchema.safeParse(await context.stateOf(keys.writer)).data;
    const generation = z.string().safeParse(await context.stateOf(keys.generation)).data ?? null;
    return new Ledger(keys, entry, generation, context);
  }

  async checkEarlierOutput(target: LoadTarget, onFull: OnFull | undefined): Promise<void> {
    const { entry, context } = this;
    const { noun, name } = target;
    // With no "onFull", each run replaces every row.
    if (!entry || !context.sync.needsEarlierOutput || !onFull) return;
    if (!target.exists)
      throw needsFullRun(`The ${noun} ${name}, which earlier runs wrote, is gone.`);
    // Under "keep" it is no mirror of the source: something else may be meant to empty it.
    if (onFull === 'keep') return;
    if (entry.hasRows && !(await target.hasRows())) {
      throw needsFullRun(`The ${noun} ${name}, which earlier runs filled, is empty.`);
    }
    if (entry.generation !== this.generation) {
      throw needsFullRun(
        `Another load has replaced the rows of ${name}, which now lacks this one's earlier records. Loads that share a ${noun} need "onFull": "keep".`,
      );
    }
  }

  /** `leavesRows` is absent where the load changes nothing. */
  toCommit(replaces: boolean, leavesRows: boolean | undefined): Map<string, Value> {
    const { keys, context } = this;
    const generation = replaces ? context.attemptId : this.generation;
    const state = new Map<string, Value>(replaces ? [[keys.generation, generation]] : []);
    const hasRows = leavesRows ?? this.entry?.hasRows ?? false;
    return context.sync.isIncremental ? state.set(keys.writer, { hasRows, generation }) : state;
  }
}
