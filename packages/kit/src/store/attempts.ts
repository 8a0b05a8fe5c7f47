import type { Value } from '@millrace/values';
import type { DeliveryMark, Pointer, Sync } from './pointers.ts';
import type { NewReject } from './rejects.ts';
import type { CommittedStage } from './runs.ts';

/** One stage's work on its way to a commit. It outlives its run if that is cut short. */
export interface Attempt {
  id: string;
  runId: string;
  flow: string;
  inputsKey: string;
  stage: string;
  /** The folder that its relative paths start from. */
  directory: string;
  /** It was staged on another machine, so its absolute paths mean nothing here. */
  isFromElsewhere?: boolean;
  locks: string[];
  /** What blocks may have staged outside the attempt's folder. */
  leftovers: { type: string; value: Value }[];
}

export interface AbandonedAttempt extends Attempt {
  /** Its process died, as opposed to its run having failed or been cancelled. */
  wasKilled: boolean;
  updatedAt: string;
  checkpoint: Value | undefined;
  intent: Intent | undefined;
}

/** The decision to commit: all that is needed to finish without the run that made it. */
export interface Intent {
  outputs: {
    block: string;
    type: string;
    label: string;
    staged: Value;
    database?: string | undefined;
  }[];
  state: { key: string; value: Value }[];
  syncs: Sync[];
  /** The syncs were read in full: their older pointers go, and they are owed no full run. */
  isFull: boolean;
  /** Blocks that saw every record anew, so that their older rejects are out of date. */
  renewedBlocks: string[];
  /** Kept for the job, while later stages are owed. */
  committedStage: CommittedStage | null;
  /** Kept for a server's run, so that a further try does not repeat the stage. */
  progress?: CommittedStage | undefined;
}

/** What takes effect only if the attempt commits. */
export interface Staged {
  pointers: Pointer[];
  deliveries: DeliveryMark[];
  /** Staged deliveries of these pointers below these positions are no longer needed. */
  floors: Map<string, number>;
  rejects: NewReject[];
  /** The ids of rejects that the attempt has replayed. */
  replayed: string[];
}

export interface Attempts {
  /** Creates it, or updates its locks, its leftovers and its place. */
  save(attempt: Attempt): Promise<void>;
  /** Those whose run has ended. */
  abandoned(): Promise<AbandonedAttempt[]>;
  /** Makes an abandoned attempt this run's. False if another run got there first. */
  claim(attempt: AbandonedAttempt, runId: string): Promise<boolean>;
  /** One transaction. A checkpoint or an intent covers all that has been staged up to it. */
  stage(
    id: string,
    staged: Staged,
    mark?: { checkpoint: Value } | { intent: Intent },
  ): Promise<void>;
  /** Forgets what was staged after the last checkpoint. */
  rewind(id: string): Promise<void>;
  /** One transaction: makes the intent and all that is staged take effect, and ends the attempt. */
  advance(id: string): Promise<void>;
  /** Takes back an intent of which nothing was published. */
  withdraw(id: string): Promise<void>;
  drop(id: string): Promise<void>;
  /** For a process whose run was taken: leaves what it staged late for a later run to remove. */
  handIn(attempt: Attempt): Promise<void>;
}
