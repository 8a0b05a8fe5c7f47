import { codeOf } from '@millrace/kit';
import pLimit, { type LimitFunction } from 'p-limit';
import type pg from 'pg';
import { FEATURE_NOT_SUPPORTED } from './errors.ts';
import type { SessionPresence } from './presence.ts';

/** A connection that is the caller's until it leaves. */
export interface Seat {
  query(query: pg.QueryConfig): Promise<pg.QueryResult>;
  leave(): void;
}

/**
 * Shares out a process's few connections. Writes may wait long for their turn, so they cannot take
 * those of reads, and those that wait for the gate cannot take those of flows.
 */
export class Seats {
  readonly #limits = { read: pLimit(2), write: pLimit(2), gate: pLimit(1) };

  constructor(private readonly presence: SessionPresence) {}

  async take(purpose: 'read' | 'write' | 'gate'): Promise<Seat> {
    const deadline = this.presence.deadline();
    const giveUpPlace = await placeWithin(this.#limits[purpose]);
    const { link, client } = await this.presence.borrow(deadline).catch((error) => {
      giveUpPlace();
      throw error;
    });
    let hasStalePlans = false;
    return {
      query: (query) =>
        link.query(client, query).catch((error) => {
          hasStalePlans ||= codeOf(error) === FEATURE_NOT_SUPPORTED;
          throw error;
        }),
      leave() {
        // Closing a connection ends whatever transaction an error has left open on it.
        client.release(hasStalePlans || client.getTransactionStatus() !== 'I');
        giveUpPlace();
      },
    };
  }
}

/** Gives the function that frees the place. */
function placeWithin(limit: LimitFunction): Promise<() => void> {
  return new Promise((enter) => limit(() => new Promise<void>((leave) => enter(leave))));
}
