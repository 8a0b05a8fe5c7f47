import { carriedRows } from '../postgres/carrier.ts';
import type { SqlStore } from '../sql-store.ts';
import type { Database } from '../tables.ts';

/** A checkpoint fits only the store and the folders that it was made with. Gives the flows. */
export async function dropCheckpoints(transaction: Database): Promise<string[]> {
  const dropped = await transaction
    .updateTable('attempts')
    .set({ checkpoint: null })
    .where('checkpoint', 'is not', null)
    .returning('flow')
    .execute();
  return [...new Set(dropped.map(({ flow }) => flow))].sort();
}

/** A pending commit cannot start over, so its files go into the store, for any worker to take. */
export async function carryPendingCommits(transaction: Database, store: SqlStore): Promise<void> {
  const pending = await transaction
    .updateTable('attempts')
    .set({ carried_for: 'intent' })
    .where('intent', 'is not', null)
    .returning('id')
    .execute();
  for (const { id } of pending) {
    for await (const row of carriedRows(store.vault, id, store.folderOf(id), ['.'])) {
      await transaction.insertInto('carried_chunks').values(row).execute();
    }
  }
}
