import type { BlockIdsOf } from '@millrace/flow';
import type {
  Block,
  Catalog,
  Connections,
  Fields,
  LogLevel,
  MaybePromise,
  RejectFilter,
  RunInfo,
  Services,
  Store,
  Value,
} from '@millrace/kit';
import type { BlockReport, Reject, StageReport } from './report.ts';

export interface RunOptions {
  /** The block types that the flow may use. */
  blocks: readonly Block[];
  /** Where `blocks` are only those that the flow needs: for what other flows have left pending. */
  loadAllBlocks?(): Promise<readonly Block[]>;
  store: Store;
  connections: Connections;
  /** Dictionaries and reference tables. The default is the store's. */
  catalog?: Catalog;
  /** For blocks that name another flow's pointers. The default looks where `flow.call` does. */
  blockIdsOf?: BlockIdsOf;
  /** Values for the flow's declared inputs. Text is read as the declared type. */
  inputs?: Fields;
  /** What blocks with no `from` get. The default is `{}`. */
  record?: Value;
  /** Several starting records, in place of `record`. */
  records?: readonly Value[] | undefined;
  /** For a run that a server has queued. */
  served?: ServedRun;
  confinement?: Services['confinement'];
  /** The folder that relative paths start from. The default is the current one. */
  directory?: string;
  /** Aborting it cancels the run. Stages that have not committed change nothing. */
  signal?: AbortSignal;
  /** Overrides the flow's `timeout`. */
  timeoutSeconds?: number;
  /** A full run ignores pointers, and replaces what earlier runs wrote. */
  mode?: RunInfo['mode'];
  /** Reads cursors from `from` up to, but not including, `to`, and leaves the pointers alone. */
  window?: { from?: Value | undefined; to?: Value | undefined } | undefined;
  /** Goes on from the pointers though the source's address or its outputs have changed. */
  keepPointer?: boolean;
  /** Resumes from a checkpoint that is old, or whose run failed, or whose flow was edited. */
  resume?: boolean;
  /** Gives up a commit that cannot be finished, and loads in full instead. */
  discardPending?: boolean;
  /** Between checkpoints. The default is 1. */
  checkpointSeconds?: number;
  /** Set by `replayRejects`: the blocks at which kept rejects go back in. */
  replay?: { blocks: ReadonlySet<string>; filter: RejectFilter; inputsKey: string };
  /** Runs only this block's stage, and those that fill its tables. */
  stage?: string;
  /** Runs on this many records and writes nothing. The report's samples show the result. */
  preview?: number;
  /** In a preview: the records that a table's source gives, if not `preview`. */
  previewTables?: number;
  /** The records that the report shows of each block, if not a few or, in a preview, all. */
  sampleSize?: number;
  /** Records moved at once. It never changes the result. */
  batchSize?: number;
  /** The memory that one sort fills before it spills to disk. It never changes the result. */
  spillBytes?: number;
  /** Has another process call `readPart` with this order. Without it, parts are read in this one. */
  sendPart?: ((order: string, signal: AbortSignal) => Promise<FinishedPart>) | undefined;
  /** The flow waits for a promise that this or `onLog` returns. */
  onOutput?(record: Value): MaybePromise<void>;
  onReject?(reject: Reject): void;
  onLog?(entry: LogEntry): MaybePromise<void>;
  /** Called when one of the run's own stages has committed, failed or been skipped. */
  onStageEnd?(report: StageReport): void;
  /** Called after the last stage, before the run is recorded as ended. */
  beforeEnd?(): Promise<void>;
  /** Called a few times a second. */
  onProgress?(blocks: Record<string, BlockReport>): void;
}

export interface ServedRun extends Pick<RunInfo, 'id' | 'trigger' | 'scheduledFor'> {
  /** The first run of a line of retries. A stage that one of them has committed is not run again. */
  originId: string;
  /** How often a worker has claimed it, counting this time. */
  tries: number;
}

/** A part of a split source that has been read to its end, or to its failure. */
export interface FinishedPart {
  chunks(): AsyncIterable<string>;
  discard(): Promise<void>;
}

export interface LogEntry {
  stage: string;
  block: string;
  level: LogLevel;
  message: string;
}
