import { Socket } from 'node:net';
import pg from 'pg';
import type { SharedDatabase } from '../shared-database.ts';
import { checkServer, factsOf } from './check-server.ts';
import { ConnectionLostError, explained, isRefusal } from './errors.ts';
import {
  clientConfig,
  leaseMillisecondsOf,
  presenceSettings,
  QUERIES_OF,
  querySettings,
} from './settings.ts';

/** So the event loop may be held for five sixths of a lease. */
const BEATS_IN_A_LEASE = 6;
/** A query that takes this long may be waiting for a process that has lost its lease. */
const SUSPECT_MILLISECONDS = 500;

const lockOf = (holder: string) => `hashtextextended(${holder}, 0)`;
/** A session is always given a lock that it has, so its own holder, `$1`, is left out. */
const isGone = (holder: string) =>
  `(${holder} != $1 and pg_try_advisory_xact_lock_shared(${lockOf(holder)}))`;

/** No timeout of PostgreSQL's ends a transaction whose client stopped in the middle of a statement. */
const END_ABANDONED_TRANSACTIONS = `
  select pg_terminate_backend(pid) from pg_stat_activity
  where datname = current_database() and usename = current_user and xact_start is not null
    and case when starts_with(application_name, '${QUERIES_OF}')
      then ${isGone(`substr(application_name, ${QUERIES_OF.length + 1})`)} end`;

/**
 * A process's connections under one holder, which all end together. One of them holds the holder's
 * advisory lock. PostgreSQL ends that session, and so frees the lock, when the process dies or has
 * been silent for a lease.
 */
export class Link {
  readonly #sockets = new Set<Socket>();
  readonly #session: pg.Client;
  readonly #pool: pg.Pool;
  /** Until it is open, and once it is closing, its loss is news to nobody. */
  #isInUse = false;
  #loss: ConnectionLostError | undefined;
  #silence: NodeJS.Timeout | undefined;
  #pulse: NodeJS.Timeout | undefined;
  #isClearingWay = false;

  constructor(
    private readonly shared: SharedDatabase,
    readonly holder: string,
    private readonly onLost: () => void,
  ) {
    const config = { ...clientConfig(shared), stream: () => this.#newSocket() };
    this.#session = new pg.Client(config).on('error', (error) => this.sever(error));
    this.#pool = new pg.Pool({ ...config, onConnect: (client) => this.#setUp(client) });
    // The pool drops an idle connection that breaks, and no query has failed for it.
    this.#pool.on('error', () => undefined);
  }

  async open(): Promise<void> {
    const lease = leaseMillisecondsOf(this.shared);
    try {
      await this.#session.connect();
      this.#silence = setTimeout(() => this.sever('it has not answered for a whole lease.'), lease);
      (await factsOf(this.#session)).forEach(checkServer);
      await this.#session.query(presenceSettings(this.shared));
      await this.#ask(`select pg_advisory_lock(${lockOf('$1')})`, [this.holder]);
      if (this.#loss) throw this.#loss;
    } catch (error) {
      this.sever(error);
      throw error;
    }
    const beat = () => this.#ask('select 1').catch(() => undefined);
    this.#pulse = setInterval(beat, lease / BEATS_IN_A_LEASE);
    this.#isInUse = true;
  }

  async isAlive(holder: string): Promise<boolean> {
    const { rowCount } = await this.#ask(`select where not ${isGone('$2')}`, [this.holder, holder]);
    return rowCount === 1;
  }

  /** A connection for `query`, to be released by the caller. */
  connect(): Promise<pg.PoolClient> {
    return this.#pool.connect();
  }

  async query(client: pg.ClientBase, query: pg.QueryConfig): Promise<pg.QueryResult> {
    const suspicion = setInterval(() => this.#clearWay(), SUSPECT_MILLISECONDS);
    try {
      return await client.query(query);
    } catch (error) {
      throw this.#failureFor(error);
    } finally {
      clearInterval(suspicion);
    }
  }

  /** Drops every connection at once, without waiting for a server that may never answer. */
  sever(cause: unknown): ConnectionLostError {
    if (this.#loss) return this.#loss;
    this.#loss = new ConnectionLostError(cause);
    clearTimeout(this.#silence);
    clearInterval(this.#pulse);
    for (const socket of this.#sockets) socket.destroy();
    if (this.#isInUse) this.onLost();
    return this.#loss;
  }

  /** Lets the queries that have a connection end first. */
  async close(): Promise<void> {
    this.#isInUse = false;
    await this.#pool.end();
    clearInterval(this.#pulse);
    await this.#session.end();
    this.sever('the store has been closed.');
  }

  #newSocket(): Socket {
    const socket = new Socket().once('close', () => this.#sockets.delete(socket));
    this.#sockets.add(socket);
    return socket;
  }

  async #setUp(client: pg.ClientBase): Promise<void> {
    // The pool listens only while a connection is idle. In use, its next query tells of the error.
    client.on('error', () => undefined);
    if (this.#loss) throw this.#loss;
    await client.query(querySettings(this.shared, this.holder));
  }

  async #ask(text: string, values?: string[]): Promise<pg.QueryResult> {
    try {
      const result = await this.#session.query(text, values);
      this.#silence?.refresh();
      return result;
    } catch (error) {
      throw this.#failureFor(error);
    }
  }

  #failureFor(error: unknown): unknown {
    return isRefusal(error) ? explained(error) : this.sever(error);
  }

  async #clearWay(): Promise<void> {
    if (this.#isClearingWay) return;
    this.#isClearingWay = true;
    await this.#ask(END_ABANDONED_TRANSACTIONS, [this.holder]).catch(() => undefined);
    this.#isClearingWay = false;
  }
}
