import { type Pointer, type Pointers, type Sync, stringifyJson, type Wiring } from '@millrace/kit';
import { expressionBuilder } from 'kysely';
import { unfenced, type Writer } from './fence.ts';
import { inChunks, readValue } from './rows.ts';
import { storedFormsOf } from './stored-text.ts';
import type { Database, PointerRow, Tables } from './tables.ts';

export class SqlPointers implements Pointers {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer = unfenced(database),
  ) {}

  async get(id: string): Promise<Pointer | undefined> {
    const row = await this.database
      .selectFrom('pointers')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirst();
    return row && pointerOf(row);
  }

  async list(filter: Partial<Sync>): Promise<Pointer[]> {
    const query = this.database.selectFrom('pointers').selectAll().where(ofSync(filter));
    return (await query.orderBy('flow').orderBy('block').orderBy('scope').execute()).map(pointerOf);
  }

  async wiringsOf(flow: string): Promise<(Sync & { wiring: Wiring })[]> {
    const rows = await this.database
      .selectFrom('pointers')
      .select(['block', 'sync_key', 'wiring'])
      .distinct()
      .where('flow', '=', flow)
      .execute();
    return rows.flatMap(({ block, sync_key: syncKey, wiring }) =>
      wiring === null ? [] : [{ flow, block, syncKey, wiring: JSON.parse(wiring) }],
    );
  }

  async versionOf(sync: Sync): Promise<string> {
    const { count, latest } = await this.database
      .selectFrom('pointers')
      .select(({ fn }) => [fn.countAll().as('count'), fn.max('updated_at').as('latest')])
      .where(ofSync(sync))
      .executeTakeFirstOrThrow();
    return `${count} ${latest}`;
  }

  async deliveredHashes(pointerId: string, keys: readonly string[]): Promise<Map<string, string>> {
    const hashes = new Map<string, string>();
    for (const chunk of inChunks(keys)) {
      const keyByForm = new Map<string, string>();
      for (const key of chunk) for (const form of storedFormsOf(key)) keyByForm.set(form, key);
      const rows = await this.database
        .selectFrom('deliveries')
        .select(['key', 'hash'])
        .where('pointer_id', '=', pointerId)
        .where('key', 'in', [...keyByForm.keys()])
        .execute();
      for (const { key, hash } of rows) hashes.set(keyByForm.get(key) ?? key, hash);
    }
    return hashes;
  }

  put(pointer: Pointer): Promise<void> {
    return this.writer.alone(async (transaction) => {
      await transaction.deleteFrom('deliveries').where('pointer_id', '=', pointer.id).execute();
      await transaction.deleteFrom('pointers').where('id', '=', pointer.id).execute();
      await transaction.insertInto('pointers').values(rowOf(pointer)).execute();
    });
  }

  reset(sync: Sync): Promise<void> {
    return this.writer.alone(async (transaction) => {
      await removePointers(transaction, sync);
      await new SqlPointers(transaction).oweFullRun(sync);
    });
  }

  async oweFullRun({ flow, block, syncKey }: Sync): Promise<void> {
    await this.writer.statement((database) =>
      database
        .insertInto('owed_full_runs')
        .values({ flow, block, sync_key: syncKey })
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    );
  }

  async isFullRunOwed(sync: Sync): Promise<boolean> {
    const query = this.database.selectFrom('owed_full_runs').select('flow').where(ofSync(sync));
    return (await query.executeTakeFirst()) !== undefined;
  }
}

export function ofSync({ flow, block, syncKey }: Partial<Sync>) {
  return expressionBuilder<Tables, 'pointers'>().and({ flow, block, sync_key: syncKey });
}

export async function removePointers(database: Database, sync: Sync): Promise<void> {
  const ids = database.selectFrom('pointers').select('id').where(ofSync(sync));
  await database.deleteFrom('deliveries').where('pointer_id', 'in', ids).execute();
  await database.deleteFrom('pointers').where(ofSync(sync)).execute();
}

export function rowOf({ syncKey, value, wiring, updatedAt, ...same }: Pointer): PointerRow {
  return {
    ...same,
    sync_key: syncKey,
    value: stringifyJson(value),
    wiring: wiring && JSON.stringify(wiring),
    updated_at: updatedAt,
  };
}

export function pointerOf({ sync_key, value, wiring, updated_at, ...same }: PointerRow): Pointer {
  return {
    ...same,
    syncKey: sync_key,
    value: readValue(value),
    wiring: wiring === null ? null : JSON.parse(wiring),
    updatedAt: updated_at,
  };
}
