import { randomUUID } from 'node:crypto';
import pg from 'pg';
import type { Presence } from '../presence.ts';
import type { SharedDatabase } from '../shared-database.ts';

/**
 * Each process holds an advisory lock in a session of its own. PostgreSQL ends that session, and
 * so frees the lock, when the process dies or has been silent for a lease.
 */
export class SessionPresence implements Presence {
  readonly #name = randomUUID();
  readonly #listeners: (() => void)[] = [];
  #pulse: NodeJS.Timeout | undefined;

  private constructor(
    private readonly session: pg.Client,
    private readonly pool: pg.Pool,
  ) {}

  static async open({ url, leaseSeconds }: SharedDatabase, pool: pg.Pool) {
    const session = new pg.Client({ connectionString: url });
    const presence = new SessionPresence(session, pool);
    session.on('error', () => {
      for (const listener of presence.#listeners) listener();
    });
    await session.connect();
    await session.query(`set idle_session_timeout = ${Math.round(leaseSeconds * 1000)}`);
    await session.query('select pg_advisory_lock(hashtextextended($1, 0))', [presence.#name]);
    const beat = () => session.query('select 1').catch(() => undefined);
    presence.#pulse = setInterval(beat, (leaseSeconds * 1000) / 4).unref();
    return presence;
  }

  holder(): string {
    return this.#name;
  }

  async isAlive(holder: string): Promise<boolean> {
    const { rows } = await this.pool.query<{ free: boolean }>(
      'select pg_try_advisory_xact_lock_shared(hashtextextended($1, 0)) as free',
      [holder],
    );
    return !rows[0]?.free;
  }

  onLost(listener: () => void): void {
    this.#listeners.push(listener);
  }

  async close(): Promise<void> {
    clearInterval(this.#pulse);
    await this.session.end();
  }
}
