import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '@millrace/kit';
import type { CompiledQuery, DatabaseConnection, QueryResult } from 'kysely';
import type pg from 'pg';
import type { Turn } from '../turns.ts';
import { LOCK_NOT_AVAILABLE } from './errors.ts';
import type { Seat, Seats } from './seats.ts';
import { resultOf, statementOf } from './statements.ts';
import { BEGIN_LONE_WRITE, beginning } from './turn-locks.ts';

/** How much longer a plain transaction holds the others up at each try for its turn. */
const PATIENCE_STEP_MILLISECONDS = 100;

const COMMIT = { text: 'commit' };
const ROLLBACK = { text: 'rollback' };

/** One transaction, or one lone statement. It has a real connection only while it needs one. */
export class TurnTakingConnection implements DatabaseConnection {
  #transaction: Seat | undefined;

  constructor(private readonly seats: Seats) {}

  async executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    const statement = statementOf(query);
    if (this.#transaction) return resultOf(await this.#transaction.query(statement));
    const isRead = query.query.kind === 'SelectQueryNode';
    const seat = await this.seats.take(isRead ? 'read' : 'write');
    try {
      return resultOf(await (isRead ? seat.query(statement) : writeAlone(seat, statement)));
    } finally {
      seat.leave();
    }
  }

  streamQuery(): never {
    throw new Error('The store reads in pages, and does not stream.');
  }

  async begin(turn: Turn): Promise<void> {
    const seat = await this.seats.take(typeof turn === 'string' ? 'gate' : 'write');
    this.#transaction = seat;
    for (let patience = PATIENCE_STEP_MILLISECONDS; ; patience += PATIENCE_STEP_MILLISECONDS) {
      try {
        await seat.query({ text: beginning(turn, patience) });
        return;
      } catch (error) {
        if (codeOf(error) !== LOCK_NOT_AVAILABLE) throw error;
      }
      await seat.query(ROLLBACK);
      // Some flow's turn is a long one, and the other flows have most of the time until it ends.
      await sleep(2 * patience);
    }
  }

  async commit(): Promise<void> {
    const result = await this.#transaction?.query(COMMIT);
    if (result?.command !== 'COMMIT') {
      throw new Error('The transaction was rolled back, as one of its statements had failed.');
    }
  }

  /** A lost connection has rolled back already, and the first error is the one to show. */
  async rollBack(): Promise<void> {
    await this.#transaction?.query(ROLLBACK).catch(() => undefined);
  }

  release(): void {
    this.#transaction?.leave();
    this.#transaction = undefined;
  }
}

/** All three are sent at once. After a failure, PostgreSQL takes the commit for a rollback. */
async function writeAlone(seat: Seat, statement: pg.QueryConfig): Promise<pg.QueryResult> {
  const steps = [
    seat.query({ text: BEGIN_LONE_WRITE }),
    seat.query(statement),
    seat.query(COMMIT),
  ] as const;
  await Promise.allSettled(steps);
  const [, result] = await Promise.all(steps);
  return result;
}
