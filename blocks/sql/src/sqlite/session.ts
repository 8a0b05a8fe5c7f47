import { existsSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import {
  type Column,
  codeOf,
  type DatabaseCall,
  FatalError,
  messageOf,
  type Value,
  z,
} from '@millrace/kit';
import {
  type Bindable,
  confine,
  type Driver,
  type Rows,
  type Session,
  SqlError,
  type Staging,
  type TableName,
} from '@millrace/kit/sql';
import Sqlite from 'better-sqlite3';
import { MOST_PAGE_BYTES, MOST_PAGE_ROWS, sizeOf } from '../page-size.ts';
import { sqliteDialect } from './dialect.ts';
import { stageRows } from './stage.ts';
import { capacityOf, NEW_TYPES } from './types.ts';
import { resultColumnOf, type Stored, storedOf, valueReader } from './values.ts';

type Statement = Sqlite.Statement<Stored[], Stored[]>;

const LONGEST_PAUSE_MILLISECONDS = 50;
const MOST_STATEMENTS = 100;

/** A lone INTEGER key numbers its rows by itself. */
const COLUMNS = `
  SELECT name, type, "notnull", hidden > 0,
         dflt_value IS NOT NULL OR (pk = 1 AND upper(type) = 'INTEGER' AND max(pk) OVER () = 1)
  FROM pragma_table_xinfo(?, ?) ORDER BY cid`;
const PARENTS = 'SELECT "table" FROM pragma_foreign_key_list(?, ?)';
const TABLES = `SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*' ORDER BY 1`;
const flag = z.number().transform(Boolean);
const columnRows = z.array(z.tuple([z.string(), z.string(), flag, flag, flag]));

export function sqliteDriver(path: string): Driver {
  // The driver trims a name, and must open the very file that was checked.
  const fileOf = ({ directory }: DatabaseCall) => resolve(directory, path).trim();
  return {
    dialect: sqliteDialect,
    addressOf: fileOf,
    async connect(call, purpose) {
      const file = fileOf(call);
      if (call.confinement) confine(file, path, call.confinement);
      // Until the first write makes the file, it has no tables.
      if (purpose === 'read' && !existsSync(file)) return new SqliteSession(new Sqlite(), path);
      if (purpose === 'write') mkdirSync(dirname(file), { recursive: true });
      // The driver would wait for a lock by blocking the thread.
      const database = new Sqlite(file, { timeout: 0 });
      // Opened as read-only, it could not roll back what a killed writer left.
      if (purpose === 'read') database.pragma('query_only = ON');
      return new SqliteSession(database, path);
    },
  };
}

class SqliteSession implements Session {
  /** Opening is quick, and the file may be made or replaced between two queries. */
  readonly isReusable = false;
  readonly #statements = new Map<string, Statement>();
  #rows: Iterator<Stored[]> | undefined;

  constructor(
    private readonly database: Sqlite.Database,
    private readonly path: string,
  ) {}

  run(sql: string, values: readonly Bindable[] = []): Promise<Value[][]> {
    return this.#whenFree(() => this.#runNow(sql, values));
  }

  /** A transaction has the whole file, so it is never busy. */
  changeAtOnce(sql: string, values: readonly Bindable[]): void {
    try {
      this.#runNow(sql, values);
    } catch (error) {
      throw new SqlError(messageOf(error));
    }
  }

  async *read(sql: string, values: readonly Bindable[]): AsyncIterable<Rows> {
    if (this.database.memory) throw new FatalError(`No database is at ${this.path}.`);
    // The lock is taken with the first row, and kept until the last.
    const { statement, iterator, first } = await this.#whenFree(() => {
      const statement = this.database.prepare<Stored[], Stored[]>(sql);
      if (!statement.reader || !statement.readonly) throw new SqlError('A query only reads.');
      const iterator = statement
        .safeIntegers()
        .raw()
        .iterate(...values.map(storedOf));
      return { statement, iterator, first: iterator.next() };
    });
    this.#rows = iterator;
    const columns = statement.columns().map(resultColumnOf);
    const readRow = rowReader(statement);
    for (let next = first; ; await setImmediate()) {
      if (!this.database.open) throw new Error('The query was stopped.');
      const rows: Value[][] = [];
      for (let bytes = 0; !next.done && rows.length < MOST_PAGE_ROWS && bytes < MOST_PAGE_BYTES; ) {
        bytes += sizeOf(next.value);
        rows.push(readRow(next.value));
        next = iterator.next();
      }
      yield { columns, rows };
      if (next.done) return;
    }
  }

  /**
   * It takes the whole file at once, or nothing. A writer that waited for readers while holding a
   * lesser lock would keep out a query that one of those readers is itself waiting for.
   */
  async begin(): Promise<void> {
    await this.run('BEGIN EXCLUSIVE');
  }

  async rollBack(): Promise<void> {
    if (this.database.inTransaction) await this.run('ROLLBACK');
  }

  async describe(table: TableName) {
    const rows = await this.run(COLUMNS, placeOf(table));
    const columns = columnRows.parse(rows).map(
      ([name, declared, isRequired, isComputed, hasDefault]): Column => ({
        name,
        declared,
        holds: capacityOf(declared),
        isNullable: !isRequired,
        hasDefault,
        isComputed,
      }),
    );
    return columns.length > 0 ? { columns } : undefined;
  }

  async parentsOf(table: TableName): Promise<string[]> {
    return (await this.run(PARENTS, placeOf(table))).map(String);
  }

  async tables(): Promise<TableName[]> {
    return (await this.run(TABLES)).map((row) => row.map(String));
  }

  typesForNew() {
    return NEW_TYPES;
  }

  async stage(staging: Staging): Promise<void> {
    try {
      await stageRows(this.database, staging);
    } catch (error) {
      throw codeOf(error).startsWith('SQLITE_') ? new SqlError(messageOf(error)) : error;
    }
  }

  async close(): Promise<void> {
    this.#rows?.return?.();
    this.database.close();
  }

  #runNow(sql: string, values: readonly Bindable[]): Value[][] {
    const statement = this.#prepared(sql);
    const stored = values.map(storedOf);
    if (statement.reader)
      return statement
        .safeIntegers()
        .raw()
        .all(...stored)
        .map(rowReader(statement));
    statement.run(...stored);
    return [];
  }

  /** A script runs the same few statements for each of its records. */
  #prepared(sql: string): Statement {
    const known = this.#statements.get(sql);
    if (known) return known;
    if (this.#statements.size > MOST_STATEMENTS) this.#statements.clear();
    const statement = this.database.prepare<Stored[], Stored[]>(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  async #whenFree<Result>(work: () => Result): Promise<Result> {
    for (let pause = 1; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MILLISECONDS)) {
      try {
        return work();
      } catch (error) {
        if (!codeOf(error).startsWith('SQLITE_BUSY')) throw new SqlError(messageOf(error));
      }
      await setTimeout(pause);
    }
  }
}

/** As the pragmas take it. */
function placeOf(table: TableName): Bindable[] {
  return [table.at(-1) ?? null, table.at(-2) ?? 'main'];
}

function rowReader(statement: Statement): (row: Stored[]) => Value[] {
  const readers = statement.columns().map(valueReader);
  return (row) => readers.map((read, at) => read(row[at] ?? null));
}
