import type { Fields } from '@millrace/values';
import type { CallReply } from '../reply.ts';

export type RunStatus = 'succeeded' | 'warned' | 'failed' | 'cancelled';

export interface NewRun {
  id: string;
  flow: string;
  mode: 'incremental' | 'full';
  trigger: string;
  inputs: Fields;
  /** The same for runs with the same inputs and starting record. */
  inputsKey: string;
  startedAt: string;
}

/** A run keeps its id when it is given to another worker, or to the same one again. */
export interface RunTry {
  id: string;
  flow: string;
  /** How often a worker has claimed the run, counting this time. Absent if it was never queued. */
  tries?: number | undefined;
}

export interface RunEnding {
  status: RunStatus;
  mode: NewRun['mode'];
  error: string | undefined;
  wroteRecords: boolean;
  /** How many its sinks wrote or, if it has none, its sources read. */
  records?: number;
  /** The run's report, as JSON. */
  report: string;
}

/** A stage that has committed in a run whose later stages have not. */
export interface CommittedStage {
  stage: string;
  /** What later stages read as `$after` and `$vars`. */
  after: Fields;
  variables: Fields;
  /** The server's run whose work it is: the first, where there are retries. */
  originId?: string | undefined;
  reply?: CallReply | undefined;
}

export interface Runs {
  /** Also frees the locks of runs whose processes have died. */
  begin(run: NewRun): Promise<void>;
  /** Frees its locks. */
  end(id: string, ending: RunEnding): Promise<void>;
  /** Removes a run that was refused before it did anything. */
  withdraw(id: string): Promise<void>;
  /** Takes a lock until the run ends. Gives the run that holds it instead, if one does. */
  lock(name: string, runId: string): Promise<{ id: string; flow: string } | undefined>;
  unlock(names: readonly string[], runId: string): Promise<void>;
  /** When the last run of these inputs began that may have written records. Replays aside. */
  lastWrite(flow: string, inputsKey: string): Promise<string | undefined>;
  committedStages(flow: string, inputsKey: string): Promise<CommittedStage[]>;
  /** The stages that a server's run, or a retry of it, has committed. */
  progressOf(originId: string): Promise<CommittedStage[]>;
  forgetCommittedStages(flow: string, inputsKey: string): Promise<void>;
}
