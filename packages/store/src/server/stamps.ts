import { randomUUID } from 'node:crypto';
import type { Database } from '../tables.ts';
import type { Topic } from './server-tables.ts';

/** Call it in the transaction that changes the topic, so that servers know to read it again. */
export async function renewStamp(transaction: Database, topic: Topic): Promise<void> {
  const stamp = randomUUID();
  await transaction
    .insertInto('stamps')
    .values({ topic, stamp })
    .onConflict((conflict) => conflict.column('topic').doUpdateSet({ stamp }))
    .execute();
}

/** Makes a change and renews its topic's stamp, in one transaction. */
export function changeTopic<T>(
  database: Database,
  topic: Topic,
  change: (transaction: Database) => Promise<T>,
): Promise<T> {
  return database.transaction().execute(async (transaction) => {
    const result = await change(transaction);
    await renewStamp(transaction, topic);
    return result;
  });
}

/** Gives a look-up, in which a topic that has never changed has an empty stamp. */
export async function readStamps(database: Database): Promise<(topic: Topic) => string> {
  const rows = await database.selectFrom('stamps').selectAll().execute();
  return (wanted) => rows.find(({ topic }) => topic === wanted)?.stamp ?? '';
}
