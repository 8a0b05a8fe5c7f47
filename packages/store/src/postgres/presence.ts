import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import type { Presence } from '../presence.ts';
import type { SharedDatabase } from '../shared-database.ts';
import { ConnectionLostError } from './errors.ts';
import { Link } from './link.ts';
import { leaseMillisecondsOf } from './settings.ts';

/** A query waits a lease for a connection, but at least this long. */
const LEAST_PATIENCE_MILLISECONDS = 10_000;
const RETRY_MILLISECONDS = 250;
const POLL_MILLISECONDS = 50;

export interface Borrowed {
  link: Link;
  client: pg.PoolClient;
}

/**
 * Keeps the process linked to PostgreSQL. When a link is lost it opens another, under a new holder.
 * Queries wait meanwhile, so none names a holder that others cannot yet see to be alive.
 */
export class SessionPresence implements Presence {
  readonly #listeners: (() => void)[] = [];
  #link: Link;
  #isLinked = false;
  #lastTrouble: unknown = 'it does not answer.';
  #closing: Promise<void> | undefined;

  private constructor(private readonly shared: SharedDatabase) {
    this.#link = this.#newLink(randomUUID());
  }

  /** Tries once, as a server that is not there at the start is most often a mistake in the URL. */
  static async open(shared: SharedDatabase): Promise<SessionPresence> {
    const presence = new SessionPresence(shared);
    await presence.#link.open();
    presence.#isLinked = true;
    return presence;
  }

  holder(): string {
    return this.#link.holder;
  }

  async isAlive(holder: string): Promise<boolean> {
    return (await this.#linkBy(this.deadline())).isAlive(holder);
  }

  onLost(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Until when a query that begins now waits for a connection. */
  deadline(): number {
    const patience = Math.max(leaseMillisecondsOf(this.shared), LEAST_PATIENCE_MILLISECONDS);
    return performance.now() + patience;
  }

  /** Tries at least once, however late it is. */
  async borrow(deadline: number): Promise<Borrowed> {
    for (; ; await sleep(RETRY_MILLISECONDS)) {
      const link = await this.#linkBy(deadline);
      try {
        return { link, client: await link.connect() };
      } catch (error) {
        if (performance.now() > deadline) throw link.sever(error);
      }
    }
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    if (this.#isLinked) await this.#link.close();
    else this.#link.sever('the store has been closed.');
  }

  async #linkBy(deadline: number): Promise<Link> {
    for (; ; await sleep(POLL_MILLISECONDS)) {
      if (this.#closing) throw new Error('The store has been closed.');
      if (this.#isLinked) return this.#link;
      if (performance.now() > deadline) throw new ConnectionLostError(this.#lastTrouble);
    }
  }

  #newLink(holder: string): Link {
    return new Link(this.shared, holder, () => {
      this.#isLinked = false;
      void this.#relink(randomUUID());
      for (const listener of this.#listeners) listener();
    });
  }

  async #relink(holder: string): Promise<void> {
    while (!this.#closing) {
      this.#link = this.#newLink(holder);
      try {
        await this.#link.open();
        this.#isLinked = true;
        return;
      } catch (error) {
        this.#lastTrouble = error;
      }
      // At random, so that a fleet does not come back all at once.
      await sleep(RETRY_MILLISECONDS * (1 + Math.random()));
    }
  }
}
