import type { SqlStore } from '../sql-store.ts';
import type { Database } from '../tables.ts';

/** False if a process that is alive has the chore. */
export async function claimChore(
  { database, presence }: Pick<SqlStore, 'database' | 'presence'>,
  name: string,
  turn: string,
): Promise<boolean> {
  const query = database.selectFrom('chores').select(['holder', 'turn']).where('name', '=', name);
  const earlier = await query.executeTakeFirst();
  if (earlier) {
    if (await presence.isAlive(earlier.holder)) return false;
    await releaseChore(database, name, earlier.turn);
  }
  const claimed = await database
    .insertInto('chores')
    .values({ name, turn, holder: presence.holder() })
    .onConflict((conflict) => conflict.doNothing())
    .returning('name')
    .executeTakeFirst();
  return claimed !== undefined;
}

export async function releaseChore(database: Database, name: string, turn: string): Promise<void> {
  await database.deleteFrom('chores').where('name', '=', name).where('turn', '=', turn).execute();
}
