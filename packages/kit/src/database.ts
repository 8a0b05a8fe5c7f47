import type { ColumnType, Fields, Value } from '@millrace/values';
import type { Services } from './context.ts';

export type DatabaseCall = Pick<Services, 'signal' | 'directory' | 'confinement' | 'checkFence'>;

export interface TableColumn {
  name: string;
  /** The nearest of Millrace's types. Absent for one with no counterpart, such as bytes. */
  type: ColumnType | undefined;
}

export type NewColumnType = ColumnType | 'bytes';

/** What a column keeps unchanged. A record with any other value is refused. */
export interface Capacity {
  /** `any` keeps each value's own type. `other` is sent as text, for the database to read. */
  type: NewColumnType | 'any' | 'other';
  /** It holds a list of such values. */
  isList?: boolean;
  mostCharacters?: number;
  /** Of UTF-16, in which some characters take two. */
  mostCodeUnits?: number;
  mostBytes?: number;
  /** It would fill fewer bytes up with zeros. */
  leastBytes?: number;
  /** The lowest and highest whole numbers that it keeps with every digit. */
  range?: readonly [string, string];
  /** Digits before the point. */
  wholeDigits?: number;
  /** Digits after the point, of a number or of a second. */
  scale?: number;
  /** Numbers outside `range` are kept as binary fractions of this size. */
  floatBits?: 32 | 64;
  choices?: readonly string[];
  /** The source of a regular expression that finds text which it would change or refuse. */
  unfitText?: string;
  /** Where JSON is kept in a typed list or map: what each of its values keeps. */
  items?: Capacity;
  /** Where JSON is kept in a typed structure. Their names match in any case. */
  members?: readonly { name: string; holds: Capacity }[];
}

export interface SqlType {
  /** As the database spells it. */
  declared: string;
  holds: Capacity;
}

export interface Column extends SqlType {
  name: string;
  isNullable: boolean;
  hasDefault: boolean;
  isComputed: boolean;
  /** It numbers its rows, and takes other values only through `Dialect.withOwnIdentity`. */
  isIdentity?: boolean;
}

export interface Table {
  columns: readonly Column[];
  hasRows: boolean;
  /** Why it cannot take part in a transaction, if it cannot. */
  flaw?: string | undefined;
}

/** SQL that names its values as `:name`. */
export interface SqlText {
  sql: string;
  /** The types that were stated for some of those values. */
  types: Readonly<Record<string, ColumnType>>;
}

export interface Query extends SqlText {
  values: Fields;
  /** Rows with a value outside these bounds need not be read. Some may be given all the same. */
  range?: { column: string; from: Value | undefined; until: Value | undefined } | undefined;
  /** The same, for one part of a split query. */
  part?: Query['range'];
}

export interface LoadColumn {
  name: string;
  /** Its type, if it has to be made. */
  declared: string;
  /** The `Capacity` that its values were checked against, as JSON. Null if all of them are null. */
  checkedAgainst: string | null;
  isSometimesAbsent: boolean;
}

/** Rows for one table, in a local file whose form `@millrace/kit/sql` gives. */
export interface Load {
  block: string;
  table: string;
  file: string;
  /** Stretches of the file, in order. The rows of each have the first `width` of the columns. */
  segments: readonly { start: number; end: number; width: number }[];
  columns: readonly LoadColumn[];
  key: readonly string[];
  /** False if no two rows can have the same key. */
  mayRepeatKeys: boolean;
  hasDeletions: boolean;
  /** A row whose key is in the table changes the row that is there. */
  isUpsert: boolean;
  /** Earlier rows go: all of them, or in an upsert those whose keys the load lacks. */
  replaces: boolean;
  unloadBy: readonly string[];
  /** A condition on the table's rows, in which `incoming` is a table of the load's. */
  unloadWhere: (SqlText & { values: Fields }) | null;
  mayCreate: boolean;
  mayAddColumns: boolean;
}

/** Statements that run once for each line of `file`, which is a JSON object of their values. */
export interface Script extends SqlText {
  block: string;
  file: string;
}

/** All that one stage changes in a database. `id` and `job` are those of its `Transaction`. */
export interface Changes {
  id: string;
  job: string;
  loads: readonly Load[];
  /** They run after the loads, and see their rows. */
  scripts: readonly Script[];
}

/** A place that keeps tables. `@millrace/kit/sql` makes one from a driver. */
export interface Database {
  /** The most bytes in the name of a column. */
  readonly longestName: number;
  /** Tells it from any other database. It holds no credentials. */
  addressOf(call: DatabaseCall): string;
  /** Gives nothing if there is no such table. */
  columnsOf(table: string, call: DatabaseCall): Promise<readonly TableColumn[] | undefined>;
  /** The names of its tables, as `columnsOf` takes them. */
  tables(call: DatabaseCall): Promise<readonly string[]>;
  /** Gives nothing if there is no such table. */
  describe(table: string, call: DatabaseCall): Promise<Table | undefined>;
  /** What it makes new columns as: those of a key with this many parts, or with 0 the others. */
  typesForNew(keyParts: number, call: DatabaseCall): Promise<Record<NewColumnType, SqlType>>;
  /** The names of the values in this SQL. Throws if it may not be used in that way. */
  parametersOf(sql: string, use: 'query' | 'script' | 'condition'): readonly string[];
  /** Reads, and can change nothing. It fetches a page only when that is asked for. */
  query(query: Query, call: DatabaseCall): AsyncIterable<readonly Fields[]>;
  /** Keeps the promises of a block's `transact`: all or nothing, and once. */
  apply(changes: Changes, call: DatabaseCall): Promise<void>;
}
