import { createReadStream } from 'node:fs';
import { Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { ExactNumber, type Value } from '@millrace/kit';
import {
  type Bindable,
  type Driver,
  doubleQuoted,
  ROW_FACTS,
  type Rows,
  type Session,
  SqlError,
  type Staging,
  type TableName,
} from '@millrace/kit/sql';
import pg from 'pg';
import copyStreams from 'pg-copy-streams';
import { addressOf, CONNECT_MILLISECONDS, type Server } from '../connections/server.ts';
import { socketOptions } from '../connections/socket-options.ts';
import { MOST_PAGE_BYTES, MOST_PAGE_ROWS, sizeOf } from '../page-size.ts';
import { describeTable, listTables, parentsOf } from './catalog.ts';
import { postgresDialect } from './dialect.ts';
import { parserOf, resultColumnOf } from './results.ts';
import { NEW_TYPES } from './types.ts';

/** Local to each transaction, so that they hold behind a pooler too. */
const SETTINGS = Object.entries({
  TimeZone: 'UTC',
  DateStyle: 'ISO, YMD',
  IntervalStyle: 'iso_8601',
  bytea_output: 'hex',
  extra_float_digits: '3',
  standard_conforming_strings: 'on',
  cursor_tuple_fraction: '1',
  // A slow block downstream leaves a reader idle.
  idle_in_transaction_session_timeout: '0',
})
  .map(([name, value]) => `SET LOCAL ${name} = '${value}'`)
  .join('; ');
const FIRST_PAGE_ROWS = 50;
const COPY_CHUNK_BYTES = 1024 * 1024;
/** Codes for a deadlock, a failure to serialise, and a session that the server ended. */
const GAVE_WAY = /^40(?:001|P01)/;
const WAS_ENDED = /^(?:08(?!P01)|57P)/;
const AS_TEXT = { getTypeParser: () => (text: string) => text };

/** The sessions that have an advisory lock. A role may end only its own. */
const OWN_LOCK_HOLDERS = `FROM pg_locks JOIN pg_stat_activity USING (pid)
  WHERE locktype = 'advisory' AND granted AND objsubid = 1
    AND datname = current_database() AND usename = current_user
    AND (classid::bigint << 32 | objid::bigint) = hashtextextended($1, 0)`;

export function postgresDriver(server: Server): Driver {
  return {
    dialect: postgresDialect,
    addressOf: () => addressOf('postgres', server),
    connect: async () => new PostgresSession(await connect(server), server),
  };
}

/** `pg` takes whatever it is not given from PG* variables, and the password from ~/.pgpass. */
class Client extends pg.Client {
  /** Overrides the one that would send PGOPTIONS and PGREPLICATION. */
  getStartupConf() {
    return { user: this.user, database: this.database, application_name: 'millrace' };
  }
}

async function connect({ tls, password, ...place }: Server): Promise<Client> {
  const client = new Client({
    ...place,
    password: () => password,
    ssl: tls ? { ...tls, host: place.host, rejectUnauthorized: true } : false,
    sslnegotiation: 'postgres',
    client_encoding: 'utf8',
    connectionTimeoutMillis: CONNECT_MILLISECONDS,
    stream: () => socketTo(place),
    types: AS_TEXT,
  });
  // A statement in progress gets the error too. Unheard here, it would end the process.
  client.on('error', () => undefined);
  await client.connect();
  return client;
}

/** `pg` connects the socket itself, and takes no options for that. */
function socketTo(place: Pick<Server, 'host' | 'port'>): Socket {
  const options = socketOptions(place);
  const socket = new Socket();
  const connectWith = socket.connect.bind(socket);
  return Object.assign(socket, { connect: () => connectWith(options) });
}

class PostgresSession implements Session {
  isReusable = true;
  #isBusy = false;

  constructor(
    private readonly client: Client,
    private readonly server: Server,
  ) {
    client.on('error', () => {
      this.isReusable = false;
    });
  }

  async run(sql: string, values: readonly Bindable[] = []): Promise<Value[][]> {
    return (await this.#query(sql, values)).rows;
  }

  async *read(sql: string, values: readonly Bindable[]): AsyncIterable<Rows> {
    await this.#attend(this.client.query(`BEGIN READ ONLY; ${SETTINGS}`));
    await this.#query(`DECLARE millrace_rows NO SCROLL CURSOR FOR ${sql}`, values);
    for (let wanted = FIRST_PAGE_ROWS; ; ) {
      const { columns, rows, bytes } = await this.#query(`FETCH ${wanted} FROM millrace_rows`);
      const isLast = rows.length < wanted;
      if (isLast) await this.rollBack();
      yield { columns, rows };
      if (isLast) return;
      const fitting = Math.ceil((MOST_PAGE_BYTES / bytes) * wanted);
      wanted = Math.min(fitting, wanted * 4, MOST_PAGE_ROWS);
    }
  }

  async begin(locks: readonly string[]): Promise<void> {
    // At a stricter level, it would not see what was committed while it waited for a lock.
    await this.#attend(this.client.query(`BEGIN ISOLATION LEVEL READ COMMITTED; ${SETTINGS}`));
    for (const name of locks) {
      await this.run('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [`millrace ${name}`]);
    }
  }

  async evict(lock: string, confirm: () => Promise<void>): Promise<void> {
    const name = `millrace ${lock}`;
    const [holder] = await this.run(`SELECT pid::text ${OWN_LOCK_HOLDERS}`, [name]);
    if (!holder) return;
    await confirm();
    const ending = `SELECT pg_terminate_backend(pid) ${OWN_LOCK_HOLDERS} AND pid::text = $2`;
    await this.run(ending, [name, `${holder[0]}`]);
  }

  async rollBack(): Promise<void> {
    await this.run('ROLLBACK');
  }

  describe(table: TableName) {
    return describeTable(table, this);
  }

  parentsOf(table: TableName) {
    return parentsOf(table, this);
  }

  tables() {
    return listTables(this);
  }

  typesForNew() {
    return NEW_TYPES;
  }

  async stage({ name, like, columns, loaded, load }: Staging): Promise<void> {
    const { row, cursor, given } = ROW_FACTS;
    const typed = columns.map(
      (column) => `NULL::${column.declared} AS ${doubleQuoted(column.name)}`,
    );
    const facts = `0::bigint AS ${row}, 0::float8 AS ${cursor}, ''::text AS ${given}`;
    const select = `SELECT ${facts}, ${typed} FROM ${like} WHERE false`;
    await this.run(postgresDialect.createTemporary(name, select));

    const names = loaded.map((column) => doubleQuoted(column.name));
    for (const { start, end, width } of load.segments) {
      const listed = [row, cursor, given, ...names.slice(0, width)];
      const copy = this.client.query(copyStreams.from(`COPY ${name} (${listed}) FROM STDIN`));
      const stretch = { start, end: end - 1, highWaterMark: COPY_CHUNK_BYTES };
      await this.#attend(pipeline(createReadStream(load.file, stretch), copy));
    }
    // Nothing else analyses a temporary table, and the planner needs its size to choose a join.
    const joined = names.filter((_, at) => load.key.includes(load.columns[at]?.name ?? ''));
    // A small sample is enough, where the usual one reads the whole table.
    await this.run('SET LOCAL default_statistics_target = 5');
    await this.run(`ANALYZE ${name} (${[row, ...joined]})`);
    await this.run('SET LOCAL default_statistics_target TO DEFAULT');
  }

  async close(): Promise<void> {
    this.isReusable = false;
    const wasBusy = this.#isBusy;
    await this.client.end().catch(() => undefined);
    if (wasBusy) await this.#cancel().catch(() => undefined);
  }

  /** The server notices a closed socket only when it next writes to it. */
  async #cancel(): Promise<void> {
    if (!('processID' in this.client)) return;
    const other = await connect(this.server);
    await other
      .query('SELECT pg_cancel_backend($1)', [this.client.processID])
      .finally(() => other.end());
  }

  async #query(text: string, values: readonly Bindable[] = []) {
    const query = {
      text,
      values: values.map((value) => (value instanceof ExactNumber ? `${value}` : value)),
      rowMode: 'array',
      // The server then refuses more than one statement.
      queryMode: 'extended',
    } as const;
    const { fields, rows } = await this.#attend(this.client.query<Value[]>(query));
    const parsers = fields.map(({ dataTypeID }) => parserOf(dataTypeID));
    let bytes = 1;
    for (const row of rows) {
      bytes += sizeOf(row);
      parsers.forEach((parse, at) => {
        const cell = row[at];
        if (typeof cell === 'string') row[at] = parse(cell);
      });
    }
    return { columns: fields.map(resultColumnOf), rows, bytes };
  }

  async #attend<Result>(work: Promise<Result>): Promise<Result> {
    this.#isBusy = true;
    try {
      return await work;
    } catch (error) {
      if (!(error instanceof pg.DatabaseError) || WAS_ENDED.test(error.code ?? '')) throw error;
      const message = [error.message, error.detail, error.hint].filter(Boolean).join('. ');
      throw new SqlError(message.replaceAll('.. ', '. '), GAVE_WAY.test(error.code ?? ''));
    } finally {
      this.#isBusy = false;
    }
  }
}
