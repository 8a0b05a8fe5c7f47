import type { Scope } from '@millrace/formula';
import type { Fields, MaybePromise, Value } from '@millrace/values';
import type { Outcome } from './outcome.ts';

/** The steps by which a stage checkpoints and commits. Any block may have any of them. */
export interface Lifecycle {
  /**
   * Where it reads or writes, once connections and folders are resolved. If that changes under a
   * pointer, the run asks for a full one.
   */
  readonly location?: string | undefined;
  /** The block's state, as JSON. Called between pages, with no record in flight. */
  snapshot?(): MaybePromise<Value>;
  /** Takes up a snapshot, before the first record. If it throws, the stage starts again. */
  restore?(state: Value): MaybePromise<void>;
  /** Finishes the work out of sight. Nothing may be visible until `publish`. */
  prepare?(): Promise<Prepared | undefined>;
  /** Throws away unpublished work. Not called if a checkpoint is kept, or the commit has begun. */
  abort?(): Promise<void>;
  /** Lets go of sockets and handles. Always the last call. */
  close?(): MaybePromise<void>;
}

export interface Prepared {
  /** All that the block's `publish` needs, as JSON: another process may be the one to call it. */
  staged: Value;
  /** Outputs of a stage that name the same database here go to `transact` together. */
  database?: string;
  /** Joins `$after.BLOCK` and the run's report: `path`, `paths`. */
  summary?: Fields;
  /** Committed with the pointers, for `stateOf`. Null removes a key. */
  state?: ReadonlyMap<string, Value>;
}

/** Records that a source read together. */
export interface Page {
  records: readonly Value[];
  /** Where the record at this offset came from, for a message: `sales.csv, line 12`. */
  placeOf(offset: number): string;
  /** `$file` for the record at this offset, if it came from a file. */
  fileOf?(offset: number): Fields | undefined;
  /** About how many characters its records were read from. Large ones then go in smaller batches. */
  textLength?: number | undefined;
  /** Given back as `resumeFrom` to read what follows this page. Absent where that cannot be done. */
  resume?: Value;
  /** For a pointer by field: a cursor that it may move up to, though no record has it. */
  reached?: Value | undefined;
  /** For a pointer by token: where the next run starts. The last one given is kept. */
  token?: Value | undefined;
  /** For a pointer by version: the item that this page is of. */
  item?: string | undefined;
  /** On the item's last page: its version. */
  completes?: string | undefined;
}

/** One record that a source could not read. It goes to `onError`, and reading can go on. */
export interface BadRecord {
  error: Error;
  record: Value;
  place: string;
  file?: Fields | undefined;
  item?: string | undefined;
}

export interface ReadOptions {
  /** Aborted once no more pages are wanted. */
  signal: AbortSignal;
  /** If reading cannot go on from here, throw before the first page: the stage starts again. */
  resumeFrom?: Value | undefined;
  /** For a pointer by version: whether an earlier run committed this version of the item. */
  wasDelivered?(key: string, version: string): Promise<boolean>;
  /** For a split by items. Absent where all is to be read in place, and in the read of a part. */
  readParts?: ReadParts;
}

/**
 * Has `read` called for each of these, with it as `$part`, perhaps by another process. Gives the
 * pages of each part in turn.
 */
export type ReadParts = (parts: readonly Value[]) => AsyncIterable<AsyncIterable<Page | BadRecord>>;

export interface Source extends Lifecycle {
  /** Its parts cannot go to other workers, as it needs this machine's disk or keeps its own pace. */
  readonly isTiedToProcess?: boolean;
  /** The engine asks for the next page while the current one is worked on. */
  read(record: Value, scope: Scope, options: ReadOptions): AsyncIterable<Page | BadRecord>;
}

export interface Transform extends Lifecycle {
  /**
   * Called in record order. Any error but a `FatalError` goes to `onError`. With the trait
   * `holds: 'records'` it gets a ticket, to keep with the record and give back in `release`.
   */
  each(record: Value, scope: Scope, ticket?: Value): MaybePromise<Outcome>;
  /** Takes one record of the `table` input. All of them come before the first call of `each`. */
  addToTable?(record: Value): void;
  /** Gives up held records: at the end of the stage, or of the loop whose body the block is in. */
  flush?(): Iterable<Value>;
  /**
   * For the trait `holds`, in place of `flush`: gives its records in small pages, and is then ready
   * to start afresh. The next page is asked for once the blocks downstream are done with the last.
   * `isComplete` is false if the input lacks records: after a stop, on leaving the loop, or by a reject.
   */
  release?(isComplete: boolean): AsyncIterable<readonly Released[]>;
  /** For the trait `exit: 'limit'`: true once it wants no more records. */
  isFull?(): boolean;
}

export interface Released {
  record: Value;
  /** The default is the main one. */
  port?: string;
  /** Brings back the record's `$from`, `$index` and place. Without it, the record is a new one. */
  ticket?: Value | undefined;
  /** What is wrong with the record, which then goes to `onError`. */
  fault?: string | undefined;
}

export interface Sink extends Lifecycle {
  /**
   * Takes one record, and returns a promise only when the source should wait. A `DataError` goes
   * to `onError`, so it must leave nothing of the record behind. Any other error fails the stage.
   */
  write(record: Value, scope: RecordScope): MaybePromise<void>;
}

export interface RecordScope extends Scope {
  /** Behind an incremental source: the cursor of the record that this one came from, to sort by. */
  readonly cursor: number | undefined;
}

export interface Loop extends Lifecycle {
  items(record: Value, scope: Scope): MaybePromise<Iterable<Value>>;
  /** The record for `out`. `collected` is absent unless the trait `collect` is set. */
  finish(record: Value, collected: Value[] | undefined): Value;
}

export interface Repeat extends Lifecycle {
  /** Asked after each pass, counted from 0, with the last record that the pass collected. */
  goesOn(latest: Value, scope: Scope, pass: number): Promise<boolean>;
  finish(record: Value, collected: Value[] | undefined): Value;
}

export interface Call extends Lifecycle {
  /** The other flow's `$input` for this record. */
  inputs(record: Value, scope: Scope): MaybePromise<Fields>;
}

export interface Instances {
  source: Source;
  transform: Transform;
  sink: Sink;
  loop: Loop;
  repeat: Repeat;
  call: Call;
}
