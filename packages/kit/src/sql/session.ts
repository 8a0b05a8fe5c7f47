import type { Value } from '@millrace/values';
import type { Column, Load, NewColumnType, SqlType, Table } from '../database.ts';
import type { Bindable } from './sql-values.ts';
import type { TableName } from './table-name.ts';

/** The database refused a statement. Any other error may mean that its answer was lost. */
export class SqlError extends Error {
  override name = 'SqlError';

  constructor(
    message: string,
    /** It gave way to another transaction, as in a deadlock, and may succeed if tried again. */
    readonly isTransient = false,
  ) {
    super(message);
  }
}

export interface ResultColumn {
  name: string;
  /** Its name in SQL, if the session gives it another. */
  sqlName?: string;
  /** How its values compare. Absent where the database cannot say. */
  order: 'number' | 'time' | 'other' | undefined;
}

export interface Rows {
  columns: readonly ResultColumn[];
  rows: readonly Value[][];
}

/** A temporary table to fill with a load's rows. */
export interface Staging {
  /** It needs no quotes. */
  name: string;
  /** The quoted name of the table whose columns it has, after those of `ROW_FACTS`. */
  like: string;
  columns: readonly Column[];
  /** Those of the columns that the load has, in its order. */
  loaded: readonly Column[];
  load: Load;
}

/** One connection. It does one thing at a time. */
export interface Session {
  /** False if it should be closed, rather than kept for the next query. */
  readonly isReusable: boolean;
  run(sql: string, values?: readonly Bindable[]): Promise<Value[][]>;
  /** Like `run`, inside a transaction, where the database is in this process and never waits. */
  changeAtOnce?(sql: string, values: readonly Bindable[]): void;
  /** In a read-only transaction of its own. Gives at least one page, which may be empty. */
  read(sql: string, values: readonly Bindable[]): AsyncIterable<Rows>;
  /** Starts a transaction, and waits in turn until no other session holds each of these names. */
  begin(locks: readonly string[]): Promise<void>;
  /**
   * Ends the session that has this lock, if `confirm` passes once that session has been found. A
   * worker that is paused or cut off would otherwise keep its transaction open.
   */
  evict?(lock: string, confirm: () => Promise<void>): Promise<void>;
  rollBack(): Promise<void>;
  describe(table: TableName): Promise<Omit<Table, 'hasRows'> | undefined>;
  /** The tables that its foreign keys refer to, without their schemas. */
  parentsOf(table: TableName): Promise<string[]>;
  tables(): Promise<TableName[]>;
  typesForNew(keyParts: number): Record<NewColumnType, SqlType>;
  stage(staging: Staging): Promise<void>;
  /** Stops any statement that is running, and rolls back what is not committed. Never throws. */
  close(): Promise<void>;
}

/** What reading needs of a session. */
export type ReadingSession = Omit<Session, 'begin' | 'rollBack' | 'parentsOf' | 'stage'>;

export async function hasRows(table: string, session: Pick<Session, 'run'>): Promise<boolean> {
  const sql = `SELECT CASE WHEN EXISTS (SELECT 1 FROM ${table}) THEN 1 ELSE 0 END`;
  return (await session.run(sql))[0]?.[0] === 1;
}
