import type { Writer } from '../fence.ts';
import { WorkingFolders } from '../postgres/working-folders.ts';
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
export async function carryPendingCommits(transaction: Database, home: string): Promise<void> {
  const pending = transaction.selectFrom('attempts').select('id').where('intent', 'is not', null);
  const within = <T>(work: (database: Database) => Promise<T>) => work(transaction);
  const writer: Writer = { statement: within, inTurn: within, alone: within };
  const folders = new WorkingFolders(transaction, home);
  try {
    const carrier = folders.openTry(writer);
    for (const { id } of await pending.execute()) await carrier.bring(id, 'intent');
    await carrier.release();
  } finally {
    await folders.close();
  }
}
