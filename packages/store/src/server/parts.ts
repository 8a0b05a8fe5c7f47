import { FatalError, textOf } from '@millrace/kit';
import { type ExpressionBuilder, sql } from 'kysely';
import { openChunk, sealChunk } from '../sealed-chunks.ts';
import type { SqlStore } from '../sql-store.ts';
import type { Tables } from '../tables.ts';

/** One worker's go at a part. */
export interface PartTry {
  id: string;
  try: number;
}

export type PartState = Pick<Tables['parts'], 'id' | 'try' | 'chunks' | 'failure'>;

export function partIsGone(): FatalError {
  return new FatalError('A part of the source is gone, as the run was given to another worker.');
}

/**
 * Carries parts between a run and the workers that read them. Requests and records may hold
 * secrets, so both are sealed. Each change is one statement, and waits for no other flow's turn.
 */
export class SqlParts {
  constructor(private readonly store: Pick<SqlStore, 'database' | 'vault' | 'presence'>) {}

  async add(runId: string, orders: readonly { id: string; order: string }[]): Promise<void> {
    const { database, vault, presence } = this.store;
    const shared = { run_id: runId, holder: presence.holder(), try: 0, excused: 0 };
    const rows = orders.map(({ id, order }) => ({
      ...shared,
      id,
      request: vault.seal(labelOf(id), order),
    }));
    await database.insertInto('parts').values(rows).execute();
  }

  statesOf(runId: string): Promise<PartState[]> {
    return this.store.database
      .selectFrom('parts')
      .select(['id', 'try', 'chunks', 'failure'])
      .where('run_id', '=', runId)
      .execute();
  }

  async chunk(part: PartTry, number: number): Promise<string> {
    const row = await this.store.database
      .selectFrom('part_chunks')
      .select('data')
      .where((where) => where.and({ part_id: part.id, try: part.try, number }))
      .executeTakeFirst();
    if (!row) throw partIsGone();
    return (await openChunk(this.store.vault, labelOf(part.id), row.data)).toString();
  }

  async remove(id: string): Promise<void> {
    await this.store.database.deleteFrom('parts').where('id', '=', id).execute();
  }

  /** Those whose run has ended, or has gone to another worker. */
  async removeAbandoned(): Promise<void> {
    await this.store.database
      .deleteFrom('parts')
      .where((where) => where.not(isWanted(where)))
      .execute();
  }

  /** Shuts out every earlier try. Gives nothing if the part needs no reading. */
  async take(id: string): Promise<(PartTry & { excused: number }) | undefined> {
    const { database } = this.store;
    const part = await database
      .updateTable('parts')
      .set((old) => ({ try: old('try', '+', 1) }))
      .where((where) => where.and([where('id', '=', id), isOpen(where)]))
      .returning(['id', 'try', 'excused'])
      .executeTakeFirst();
    if (part && part.try > 1) {
      const ofPart = database.deleteFrom('part_chunks').where('part_id', '=', id);
      await ofPart.where('try', '<', part.try).execute();
    }
    return part;
  }

  /** Like all below, it does nothing for a try that has been shut out. */
  async orderOf(part: PartTry): Promise<string | undefined> {
    const row = await this.#current(part).select('request').executeTakeFirst();
    return row && this.#opened(part.id, row.request);
  }

  async isCurrent(part: PartTry): Promise<boolean> {
    return (await this.#current(part).select('id').executeTakeFirst()) !== undefined;
  }

  async addChunk(part: PartTry, number: number, chunk: string): Promise<void> {
    const { database, vault } = this.store;
    const data = await sealChunk(vault, labelOf(part.id), chunk);
    const row = this.#current(part)
      .select(['id', 'try', sql.lit(number).as('number'), sql.val(data).as('data')])
      // Waits for a removal that is under way, and then finds nothing to add to.
      .forKeyShare();
    await database
      .insertInto('part_chunks')
      .columns(['part_id', 'try', 'number', 'data'])
      .expression(row)
      .execute();
  }

  /** For a try that ended through no fault of the part's. */
  async excuse(part: PartTry): Promise<void> {
    await this.store.database
      .updateTable('parts')
      .set((old) => ({ excused: old('excused', '+', 1) }))
      .where((where) => isTakenBy(part, where))
      .execute();
  }

  async end(part: PartTry, ending: { chunks: number } | { failure: string }): Promise<void> {
    await this.store.database
      .updateTable('parts')
      .set(ending)
      .where((where) => isTakenBy(part, where))
      .execute();
  }

  #current(part: PartTry) {
    return this.store.database.selectFrom('parts').where((where) => isTakenBy(part, where));
  }

  #opened(id: string, sealed: string): string {
    return textOf(this.store.vault.open(labelOf(id), sealed, 'give every worker the same key'));
  }
}

type Where = ExpressionBuilder<Tables, 'parts'>;

function isTakenBy(part: PartTry, where: Where) {
  return where.and([where('id', '=', part.id), where('try', '=', part.try), isOpen(where)]);
}

function isOpen(where: Where) {
  return where.and([where('chunks', 'is', null), where('failure', 'is', null), isWanted(where)]);
}

function isWanted(where: Where) {
  return where.exists(
    where
      .selectFrom('runs')
      .select('runs.id')
      .whereRef('runs.id', '=', 'parts.run_id')
      .whereRef('runs.holder', '=', 'parts.holder')
      .where('runs.status', '=', 'running'),
  );
}

function labelOf(id: string): string {
  return `part ${id}`;
}
