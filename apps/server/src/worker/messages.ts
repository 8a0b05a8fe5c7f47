/* What a server and its worker processes say to each other. Users' values travel as JSON text. */
import type { Problem } from '@millrace/flow';
import type { CallReply, Services } from '@millrace/kit';
import type { Acceptance, Hook } from '@millrace/store/server/calls';
import type { PartTry } from '@millrace/store/server/parts';
import type { RunName } from '@millrace/store/server/queue';
import type { StartLimits } from '@millrace/store/server/queue-limits';
import type { RunChange, RunProgress } from '../events.ts';
import type { FlowTexts } from '../runner/runner.ts';

export const BEAT_MILLISECONDS = 500;
/** The exit code of a worker that lost touch with a shared store, which no run is to blame for. */
export const CUT_OFF = 75;
/** That of one which lost its lease because its work left it no time to renew that. */
export const TOO_BUSY = 76;

export interface WorkerSetup {
  home: string;
  confinement: NonNullable<Services['confinement']>;
}

export interface RunOrder extends RunName {
  type: 'run';
  /** Given where other processes may be starting the flow's runs too. */
  limits?: StartLimits;
}

export interface PartOrder {
  type: 'part';
  id: string;
  part: PartTry;
}

export interface PreviewOrder {
  type: 'preview';
  id: string;
  flow: string;
  texts: FlowTexts;
  inputs: string;
  record: string;
  records: number;
  stage: string | undefined;
}

export interface SamplesOrder {
  type: 'samples';
  id: string;
  flow: string;
  /** The flow's own is an excerpt, with probes around `block`. */
  texts: FlowTexts;
  block: string;
  inputs: string;
  /** A list of starting records, and the trigger whose inputs they give. */
  starts: string;
  trigger: string | null;
  /** The blocks that its `$from` can reach. */
  visible: string[];
  records: number;
  fresh: boolean;
}

/** `hook` is a place among all the `newHooks` that the worker has been sent. */
export type DirectCall = [id: string, hook: number, record: string, eventId: string | null];

export interface DirectOrder {
  type: 'direct';
  newHooks: Hook[];
  calls: DirectCall[];
}

export type Order =
  | { type: 'setup'; setup: WorkerSetup }
  /** Some flow has changed, so those that were read are out of date. */
  | { type: 'forgetFlows' }
  | { type: 'stop' }
  | RunOrder
  | { type: 'cancel'; id: string }
  | PartOrder
  | PreviewOrder
  | SamplesOrder
  | DirectOrder;

/** A plain 200 is the commonest by far, and is just its body. */
export type DirectOutcome = string | CallReply | null | Acceptance;

export type Report =
  | { type: 'beat'; bytes: number }
  | { type: 'started'; id: string }
  | { type: 'progress'; id: string; blocks: RunProgress['blocks'] }
  | { type: 'logged'; id: string }
  | { type: 'reply'; id: string; reply: CallReply | 'none' | 'failed' }
  /** `queued`: it was put back, as the run `heldBy` had a lock. `gone`: it had left the queue. */
  | {
      type: 'ended';
      id: string;
      status: Exclude<RunChange['status'], 'running'> | 'gone';
      heldBy?: string;
    }
  | { type: 'partRead'; id: string }
  | { type: 'previewed'; id: string; result: string }
  | { type: 'refused'; id: string; problems: Problem[] }
  /** For the oldest calls that have had none, in order. Null where a call had no reply. */
  | { type: 'direct'; outcomes: DirectOutcome[] };
