import { DataError, type Limits, type Value } from '@millrace/values';
import type { TypeOptions } from './types/declared.ts';

export type Bytes = AsyncIterable<Uint8Array>;

export interface ReaderOptions extends TypeOptions {
  limits: Readonly<Pick<Limits, 'recordMegabytes' | 'nesting'>>;
  /** A label of the WHATWG Encoding Standard. A byte-order mark overrules it. */
  encoding?: string;
  /** Lines to pass over at the top of the file. */
  skipLines?: number;
  /** CSV: found from the header when absent. */
  delimiter?: string;
  /** CSV: false when the first row is data. */
  header?: boolean;
  /** CSV: names to use in place of the header's. */
  columns?: readonly string[];
  /**
   * The columns of the tables read so far. One that differs from these only in case or spacing
   * takes their spelling, and the reader adds the new ones.
   */
  knownColumns?: Set<string>;
  /** Spells a table's columns, in place of `types` and `knownColumns`. */
  spell?: (written: readonly string[]) => string[];
  /** Asked of each column of `types` that a table lacks. By default that is an error. */
  mayLackColumn?: (name: string) => boolean;
  /** JSON: the path of the records inside the document. XML: the element that repeats. */
  records?: string;
  /** XML: elements that are a list even where there is only one. */
  lists?: readonly string[];
  /** Excel: a sheet's name, or its number from 1. */
  sheet?: string | number;
  /** Excel: cells such as `B3:F200`, `B3:F` or `B:F`. */
  range?: string;
  /** Excel: what an error, or a formula with no saved result, gives. By default its row is rejected. */
  errorCells?: 'reject' | 'text' | 'null';
  /**
   * For a format that is not read from front to back: the path of a file on local disk with the
   * same bytes. Call it in place of reading them.
   */
  localFile?(): Promise<string>;
  /** Excel: hears the name of the sheet that is read, before its first record. */
  onSheet?: (name: string) => void;
  /** Plain lines: give blank ones too. */
  keepBlankLines?: boolean;
  /** Hears of what the reader decided by itself, such as a name for a repeated column. */
  onNote?: (message: string) => void;
}

export interface RecordBatch {
  records: Value[];
  /** The line on which each record starts, from 1. */
  lines: number[];
  /** About how many characters they were read from. */
  textLength?: number;
}

/** One record that could not be read. Those after it still can. */
export interface UnreadRecord {
  error: DataError;
  /** As much of it as could be made out. */
  record: Value;
  line: number;
}

export type ReadResult = RecordBatch | UnreadRecord;

/** Gives records in file order, and throws a `FormatError` where it cannot go on. */
export type RecordReader = (bytes: Bytes, options: ReaderOptions) => AsyncIterable<ReadResult>;

/** The rest of the file cannot be read. */
export class FormatError extends DataError {
  override name = 'FormatError';

  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

/** The bytes are not text in the encoding that they were read as. */
export class EncodingError extends FormatError {}
