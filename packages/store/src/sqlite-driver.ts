import { dirname } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { CompiledQuery, type DatabaseConnection, type Driver, type QueryResult } from 'kysely';
import { explainedForStore, isBusy } from './sqlite-errors.ts';

const BUSY_MILLISECONDS = 60_000;
const MOST_STATEMENTS = 300;
/** After a statement this long, timers and sockets get a turn. */
const LONG_MILLISECONDS = 50;

/** A transaction that begins by reading cannot wait for the write lock later; it just fails. */
const BEGIN = CompiledQuery.raw('begin immediate');
const COMMIT = CompiledQuery.raw('commit');
const ROLLBACK = CompiledQuery.raw('rollback');

/**
 * Kysely's own driver blocks the thread while another process writes, and holds every read behind
 * that. This one waits on a timer, and meanwhile reads through a second connection.
 */
export class WaitingDriver implements Driver {
  readonly #writer: OpenFile;
  #reader: OpenFile | undefined;
  /** Settles when the last write in line has ended. */
  #turn: Promise<void> = Promise.resolve();
  #transaction: { owner: DatabaseConnection; end(): void } | undefined;

  constructor(private readonly path: string) {
    this.#writer = new OpenFile(path);
  }

  async init(): Promise<void> {
    await this.#writer.execute(CompiledQuery.raw('pragma journal_mode = wal'));
    // An intent, a rotated token or an accepted call must survive a power cut.
    await this.#writer.execute(CompiledQuery.raw('pragma synchronous = full'));
  }

  async acquireConnection(): Promise<DatabaseConnection> {
    const connection: DatabaseConnection = {
      executeQuery: (query) =>
        this.#transaction?.owner === connection ? this.#writer.execute(query) : this.#alone(query),
      streamQuery() {
        throw new Error('The store reads in pages, and does not stream.');
      },
    };
    return connection;
  }

  async beginTransaction(owner: DatabaseConnection): Promise<void> {
    this.#transaction = { owner, end: await this.#takeTurn() };
    await this.#writer.execute(BEGIN);
  }

  async commitTransaction(): Promise<void> {
    await this.#writer.execute(COMMIT);
  }

  /** SQLite has already rolled back after some errors, and the first error is the one to show. */
  async rollbackTransaction(): Promise<void> {
    await this.#writer.execute(ROLLBACK).catch(() => undefined);
  }

  async releaseConnection(connection: DatabaseConnection): Promise<void> {
    if (this.#transaction?.owner !== connection) return;
    this.#transaction.end();
    this.#transaction = undefined;
  }

  async destroy(): Promise<void> {
    await this.#turn;
    this.#reader?.close();
    this.#writer.close();
  }

  async #alone<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    if (query.query.kind === 'SelectQueryNode') {
      if (!this.#transaction) return this.#writer.execute(query);
      this.#reader ??= new OpenFile(this.path);
      return this.#reader.execute(query);
    }
    const end = await this.#takeTurn();
    return this.#writer.execute<Row>(query).finally(end);
  }

  /** Gives the function that ends the turn. */
  #takeTurn(): Promise<() => void> {
    return new Promise((begin) => {
      this.#turn = this.#turn.then(() => new Promise((end) => begin(end)));
    });
  }
}

class OpenFile {
  readonly #file: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement<unknown[], never>>();

  constructor(path: string) {
    this.#file = new Sqlite(path, { timeout: 0 });
  }

  async execute<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    const firstTriedAt = performance.now();
    for (let triedAt = firstTriedAt; ; triedAt = performance.now()) {
      try {
        const result = this.#executeNow<Row>(query);
        if (performance.now() - triedAt > LONG_MILLISECONDS) await setImmediate();
        return result;
      } catch (error) {
        if (!isBusy(error) || triedAt - firstTriedAt > BUSY_MILLISECONDS) {
          throw explainedForStore(error, dirname(this.#file.name));
        }
        await setTimeout(1);
      }
    }
  }

  #executeNow<Row>({ sql, parameters }: CompiledQuery): QueryResult<Row> {
    const statement = this.#prepared(sql);
    if (statement.reader) return { rows: statement.all(...parameters) };
    return { rows: [], numAffectedRows: BigInt(statement.run(...parameters).changes) };
  }

  /** Its rows fit any type, as only the builder of a query knows theirs. */
  #prepared(sql: string): Sqlite.Statement<unknown[], never> {
    if (this.#statements.size >= MOST_STATEMENTS) this.#statements.clear();
    const statement = this.#statements.get(sql) ?? this.#file.prepare<unknown[], never>(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  close(): void {
    this.#file.close();
  }
}
