import { sql } from 'kysely';
import type { Database } from '../tables.ts';
import { inTurnOf } from '../turns.ts';

/** No flow has a space in its id, so strangers' sign-ins hold up no flow's work. */
const TURN = 'the allowances';

/** At most so many events, counted from the first of them. */
export interface Allowance {
  key: string;
  most: number;
  milliseconds: number;
}

/** Milliseconds until each of them has room for an event. */
export async function waitForRoom(
  database: Database,
  allowances: readonly Allowance[],
  now: number,
): Promise<number> {
  const keys = allowances.map(({ key }) => key);
  const rows = await database
    .selectFrom('allowances')
    .selectAll()
    .where('key', 'in', keys)
    .execute();
  const full = rows.filter((row) =>
    allowances.some(({ key, most }) => key === row.key && row.used >= most),
  );
  return Math.max(0, ...full.map(({ renewed_at }) => renewed_at - now));
}

/** Counts an event against all of them and gives 0, or against none and gives the wait. */
export async function useAllowances(
  database: Database,
  allowances: readonly Allowance[],
  now: number,
): Promise<number> {
  // A flood that is refused takes no lock.
  const knownWait = await waitForRoom(database, allowances, now);
  if (knownWait > 0) return knownWait;
  return inTurnOf(database, TURN, async (transaction) => {
    const wait = await waitForRoom(transaction, allowances, now);
    if (wait > 0) return wait;
    await pruneAllowances(transaction, now);
    await transaction
      .insertInto('allowances')
      .values(
        allowances.map(({ key, milliseconds }) => ({
          key,
          used: 1,
          renewed_at: now + milliseconds,
        })),
      )
      .onConflict((conflict) =>
        conflict.column('key').doUpdateSet({ used: sql`allowances.used + 1` }),
      )
      .execute();
    return 0;
  });
}

/** Takes back an event that was counted at `usedAt`, unless its count has since begun again. */
export function giveBack(
  database: Database,
  allowances: readonly Allowance[],
  usedAt: number,
): Promise<void> {
  return inTurnOf(database, TURN, async (transaction) => {
    for (const { key, milliseconds } of allowances) {
      await transaction
        .updateTable('allowances')
        .set({ used: sql`used - 1` })
        .where('key', '=', key)
        .where('renewed_at', '<=', usedAt + milliseconds)
        .execute();
      await transaction
        .deleteFrom('allowances')
        .where('key', '=', key)
        .where('used', '=', 0)
        .execute();
    }
  });
}

export async function renewAllowances(
  database: Database,
  allowances: readonly Allowance[],
): Promise<void> {
  const keys = allowances.map(({ key }) => key);
  await inTurnOf(database, TURN, (transaction) =>
    transaction.deleteFrom('allowances').where('key', 'in', keys).execute(),
  );
}

/** Removes those that are whole again by this time. */
export async function pruneAllowances(database: Database, time: number): Promise<void> {
  await database.deleteFrom('allowances').where('renewed_at', '<=', time).execute();
}

/**
 * Takes one event from an allowance that comes back little by little, as a token bucket's does.
 * Gives 0, or else the milliseconds until there is room. Each event puts off the time at which
 * the bucket is full again, so one statement does it.
 */
export async function drawFromBucket(
  database: Database,
  { key, most, milliseconds }: Allowance,
  now: number,
): Promise<number> {
  const cost = milliseconds / most;
  // With a little slack, or rounding could refuse the last one that fits.
  const latestWithRoom = now + milliseconds - cost + Math.min(cost / 2, 1);
  const fullAt = sql.ref('allowances.renewed_at');
  const putOff = sql<number>`(case when ${fullAt} > ${now} then ${fullAt} else ${now} end) + ${cost}`;
  const drawn = await database
    .insertInto('allowances')
    .values({ key, used: 0, renewed_at: now + cost })
    .onConflict((conflict) =>
      conflict
        .column('key')
        .doUpdateSet({ renewed_at: putOff })
        .where('allowances.renewed_at', '<=', latestWithRoom),
    )
    .returning('key')
    .executeTakeFirst();
  if (drawn) return 0;
  const query = database.selectFrom('allowances').select('renewed_at').where('key', '=', key);
  const { renewed_at = 0 } = (await query.executeTakeFirst()) ?? {};
  return Math.max(1, renewed_at - latestWithRoom);
}
