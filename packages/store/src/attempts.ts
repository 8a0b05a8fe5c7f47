import { randomUUID } from 'node:crypto';
import {
  type AbandonedAttempt,
  type Attempt,
  type Attempts,
  type Intent,
  type Staged,
  stringifyJson,
  type Value,
} from '@millrace/kit';
import { applyIntent } from './advance.ts';
import { unfenced, type Writer } from './fence.ts';
import { now, packed, readValue, unpacked } from './rows.ts';
import { COMMITTED_STAGE_VALUES } from './runs.ts';
import { forgetStaged, writeStaged } from './staging.ts';
import type { AttemptRow, Database } from './tables.ts';

const INTENT_VALUES = ['staged', 'value', ...COMMITTED_STAGE_VALUES];

export class SqlAttempts implements Attempts {
  /** Other flows' attempts that the run has claimed, whose rows its own turn does not cover. */
  readonly #foreign = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly writer: Writer = unfenced(database),
    /** Given for a try of a run in a shared store. */
    private readonly own?: { flow: string; machine: string },
  ) {}

  async save(attempt: Attempt): Promise<void> {
    const row = rowOf(attempt, this.own?.machine);
    const { locks, leftovers, directory, machine } = row;
    await this.writer.statement((database) =>
      database
        .insertInto('attempts')
        .values(row)
        .onConflict((conflict) =>
          conflict.column('id').doUpdateSet({ locks, leftovers, directory, machine }),
        )
        .execute(),
    );
  }

  async handIn(attempt: Attempt): Promise<void> {
    const row = { ...rowOf(attempt, this.own?.machine), id: randomUUID(), was_killed: 1 };
    await this.database.insertInto('attempts').values(row).execute();
  }

  async abandoned(): Promise<AbandonedAttempt[]> {
    const rows = await this.database
      .selectFrom('attempts')
      .leftJoin('runs', 'runs.id', 'attempts.run_id')
      .selectAll('attempts')
      .where(({ eb, or }) =>
        or([
          eb('attempts.was_killed', '=', 1),
          eb('runs.status', 'is', null),
          eb('runs.status', '!=', 'running'),
        ]),
      )
      .orderBy('attempts.updated_at')
      .execute();
    return rows.map((row) => ({
      id: row.id,
      runId: row.run_id,
      flow: row.flow,
      inputsKey: row.inputs_key,
      stage: row.stage,
      directory: row.directory,
      isFromElsewhere: !!this.own && row.machine !== null && row.machine !== this.own.machine,
      locks: JSON.parse(row.locks),
      leftovers: unpacked(row.leftovers, ['value']),
      wasKilled: row.was_killed === 1,
      updatedAt: row.updated_at,
      checkpoint: row.checkpoint === null ? undefined : readValue(row.checkpoint),
      intent: row.intent === null ? undefined : unpacked<Intent>(row.intent, INTENT_VALUES),
    }));
  }

  async claim(attempt: AbandonedAttempt, runId: string): Promise<boolean> {
    const { numUpdatedRows } = await this.writer.statement((database) =>
      database
        .updateTable('attempts')
        .set({ run_id: runId, was_killed: 0 })
        .where('id', '=', attempt.id)
        .where('run_id', '=', attempt.runId)
        // A further try of its run has the same id, and may have taken it up since it was listed.
        .where('was_killed', '=', Number(attempt.wasKilled))
        .where('updated_at', '=', attempt.updatedAt)
        .executeTakeFirst(),
    );
    if (attempt.flow !== this.own?.flow) this.#foreign.add(attempt.id);
    return numUpdatedRows > 0n;
  }

  stage(
    id: string,
    staged: Staged,
    mark?: { checkpoint: Value } | { intent: Intent },
  ): Promise<void> {
    return this.#change(id, async (transaction, attempt) => {
      await writeStaged(transaction, attempt, staged);
      if (!mark) return;
      if ('checkpoint' in mark && attempt.carried_for !== null) await dropCarried(transaction, id);
      // Only now: a resume from the checkpoint before could have a lower floor.
      for (const [pointerId, floor] of staged.floors) {
        await transaction
          .deleteFrom('staged_deliveries')
          .where('attempt_id', '=', id)
          .where('pointer_id', '=', pointerId)
          .where('position', '<', floor)
          .where('subject', 'not in', ({ selectFrom }) =>
            selectFrom('rejects')
              .select('source_key')
              .where('flow', '=', attempt.flow)
              .where('status', 'in', ['open', 'staged'])
              .where('rejects.pointer_id', '=', pointerId),
          )
          .execute();
      }
      const marked =
        'intent' in mark
          ? { intent: packed(mark.intent, INTENT_VALUES), checkpoint: null }
          : { checkpoint: stringifyJson(mark.checkpoint) };
      await transaction
        .updateTable('attempts')
        .set({ ...marked, segment: attempt.segment + 1, updated_at: now() })
        .where('id', '=', id)
        .execute();
    });
  }

  rewind(id: string): Promise<void> {
    return this.#change(id, (transaction, { segment }) => forgetStaged(transaction, id, segment));
  }

  advance(id: string): Promise<void> {
    return this.#change(id, async (transaction, attempt) => {
      if (attempt.intent === null) throw new Error(`The attempt ${id} has no intent to apply.`);
      await applyIntent(transaction, attempt, unpacked<Intent>(attempt.intent, INTENT_VALUES));
      await this.#remove(transaction, id);
    });
  }

  async withdraw(id: string): Promise<void> {
    await this.writer.statement((database) =>
      database
        .updateTable('attempts')
        .set({ intent: null, updated_at: now() })
        .where('id', '=', id)
        .execute(),
    );
  }

  drop(id: string): Promise<void> {
    return this.#transaction(id, (transaction) => this.#remove(transaction, id));
  }

  async #remove(transaction: Database, id: string): Promise<void> {
    await forgetStaged(transaction, id, 0);
    if (this.own) await dropCarried(transaction, id);
    await transaction.deleteFrom('attempts').where('id', '=', id).execute();
  }

  #change(
    id: string,
    work: (transaction: Database, attempt: AttemptRow) => Promise<void>,
  ): Promise<void> {
    return this.#transaction(id, async (transaction) => {
      const query = transaction.selectFrom('attempts').selectAll().where('id', '=', id);
      await work(transaction, await query.executeTakeFirstOrThrow());
    });
  }

  #transaction(id: string, work: (transaction: Database) => Promise<void>): Promise<void> {
    return this.#foreign.has(id) ? this.writer.alone(work) : this.writer.inTurn(work);
  }
}

function rowOf(attempt: Attempt, machine: string | null = null) {
  const { id, runId, flow, inputsKey, stage, directory, locks, leftovers } = attempt;
  return {
    ...{ id, run_id: runId, flow, inputs_key: inputsKey, stage, directory, machine },
    ...{ locks: JSON.stringify(locks), leftovers: packed(leftovers, ['value']) },
    ...{ segment: 0, was_killed: 0, updated_at: now() },
  };
}

export async function dropCarried(transaction: Database, id: string): Promise<void> {
  await transaction
    .updateTable('attempts')
    .set({ carried_for: null })
    .where('id', '=', id)
    .execute();
  await transaction.deleteFrom('carried_chunks').where('attempt_id', '=', id).execute();
}
