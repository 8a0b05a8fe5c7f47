import { Kysely } from 'kysely';
import type { Database, Tables } from './tables.ts';

/*
 * Every transaction of the store is written as if it were the only one, and on SQLite it is. Where
 * a database lets several run at once, each takes a turn:
 *
 *   a plain transaction   waits for every other write
 *   `inTurnOf`            waits for plain ones, and for turns of the same flow
 *   `besideRuns`          waits for plain ones, and for others of its kind
 *   a lone write          waits for plain ones
 *
 * A lone read waits for nothing. So a lone write may land between two statements of a flow's turn:
 * it must not change what such a turn decides by, unless it is conditional.
 */

export type Turn = 'alone' | 'besideRuns' | { flows: readonly string[] };

type Work<T> = (transaction: Database) => Promise<T>;

/** A database that runs several transactions at once. */
export abstract class TurnTakingDatabase extends Kysely<Tables> {
  /** The same database, whose transactions take this turn. */
  abstract taking(turn: Turn): Database;
}

/** For a transaction that touches only the rows of one flow, or of a few. */
export function inTurnOf<T>(
  database: Database,
  flow: string | readonly string[],
  work: Work<T>,
): Promise<T> {
  return inTurn(database, { flows: typeof flow === 'string' ? [flow] : flow }, work);
}

/** For a transaction, perhaps long, on tables that no flow's turn and no lone write changes. */
export function besideRuns<T>(database: Database, work: Work<T>): Promise<T> {
  return inTurn(database, 'besideRuns', work);
}

function inTurn<T>(database: Database, turn: Turn, work: Work<T>): Promise<T> {
  const taker = database instanceof TurnTakingDatabase ? database.taking(turn) : database;
  return taker.transaction().execute(work);
}
