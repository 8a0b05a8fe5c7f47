import type { Scope } from '@millrace/formula';
import type { Limits, MaybePromise, Value } from '@millrace/values';
import type { Catalog } from './catalog.ts';
import type { Connections } from './connection.ts';
import type { Fenced } from './fence.ts';
import type { PointerControl } from './pointer-control.ts';
import type { ReplySlot } from './reply.ts';

export interface RunInfo {
  id: string;
  flow: string;
  mode: 'incremental' | 'full';
  trigger: string;
  startedAt: string;
  scheduledFor?: string;
}

export type LogLevel = 'info' | 'warn' | 'error';

/** A run's variables. Changing one never changes a record that was made from it. */
export interface Variables {
  get(name: string): Value | undefined;
  set(name: string, value: Value | undefined): void;
  /** Changes a list or an object in place, after copying it if a formula has seen it. */
  edit(name: string, change: (value: Value | undefined) => Value): void;
}

/** What a block can reach outside its flow. */
export interface Services extends Fenced {
  /** The folder that relative paths start from. */
  readonly directory: string;
  /** The work that is being published or discarded was staged on another machine. */
  readonly isFromElsewhere?: boolean | undefined;
  /** Aborted when the run is cancelled or times out, and when the stage fails or ends. */
  readonly signal: AbortSignal;
  readonly connections: Connections;
  /** On a server: local paths stay inside `folder`, and outside `except`. All are real paths. `title` names another kind of folder in errors. */
  readonly confinement?: { folder: string; except: readonly string[]; title?: string } | undefined;
}

/** How this run stands to earlier ones, as one block sees it. */
export interface SyncInfo {
  /** An incremental source feeds the block, so it may get only what has changed. */
  readonly isIncremental: boolean;
  /** Behind an incremental source, and this run gives every record: earlier output is replaced. */
  readonly isFull: boolean;
  /**
   * The records are changes on top of what earlier runs wrote. If that is gone, throw
   * `needsFullRun`. False on a full run, and where a person has said to go on regardless.
   */
  readonly needsEarlierOutput: boolean;
  /** A person has said to go on with changes only, whatever is amiss. */
  readonly keepsPointer: boolean;
  /** The same for runs of this flow with the same inputs. */
  readonly inputsKey: string;
  /** Whether a record has been set aside as a reject, by this block or on its way here. */
  lacksRejected(): boolean;
}

/** What a block is given when its stage starts. */
export interface BlockContext extends Services {
  readonly id: string;
  /** Unlike `id`, it stays the same when the block is renamed. */
  readonly stateId: string;
  readonly run: RunInfo;
  /** Names this piece of work. Unlike the run's id, it stays the same when a stage resumes, and when a server tries the run again. */
  readonly attemptId: string;
  readonly sync: SyncInfo;
  readonly pointers: PointerControl;
  readonly catalog: Catalog;
  readonly limits: Readonly<Limits>;
  /** True when only a few records are wanted and nothing may be written. */
  readonly isPreview: boolean;
  /** For settings that are worked out once: `$input`, `$run`, `$after` and `$vars`. */
  readonly scope: Scope;
  readonly variables: Variables;
  /** For a block with the trait `responds`. */
  readonly reply: ReplySlot;
  /** The columns of the incoming records, where the blocks upstream fix them. */
  readonly incomingColumns: readonly string[] | undefined;
  /** A promise asks the block to wait, as the reader is behind. So does one from `output`. */
  log(level: LogLevel, message: string): MaybePromise<void>;
  /** A fact for the run's report, such as why paging ended. Repeats are counted, not listed. */
  note(message: string): void;
  /** Like a note, and the run ends as `warned`. */
  warn(message: string): void;
  /** Adds to a named figure in the run's report, such as `retries`. */
  count(name: string, amount?: number): void;
  /** Hands a record to whoever started the run. */
  output(record: Value): MaybePromise<void>;
  /**
   * Takes an output for this stage alone, and first finishes any commit that is pending on it.
   * Call it before reading the output or its state. Throws if another run has it.
   */
  lock(output: string): Promise<void>;
  /** What was last committed under this key in `Prepared.state`, by any block of any flow. */
  stateOf(key: string): Promise<Value | undefined>;
  /** For `@millrace/kit/spill`: the memory that one sort may fill, and where the rest goes. */
  readonly spill: { readonly bytes: number; readonly folder: string };
  /** A local folder of the block's own. It survives a crash, and goes when the work does. */
  scratchFolder(): Promise<string>;
  /**
   * Call before staging anything outside that folder. Unless the stage commits, `discard` gets
   * this. Gives a function to call if the block has published it by itself.
   */
  willStage(leftover: Value): Promise<() => void>;
}
