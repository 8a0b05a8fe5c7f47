import { EventEmitter } from 'node:events';
import type { CallReply, RunStatus } from '@millrace/kit';

export interface RunChange {
  id: string;
  flow: string;
  status: RunStatus | 'queued' | 'running';
}

/** A run that history has dropped has no status, and has ended too. */
export function hasEnded(status: RunChange['status'] | undefined): boolean {
  return status !== 'queued' && status !== 'running';
}

export interface RunProgress {
  id: string;
  flow: string;
  blocks: Record<
    string,
    { in: number; out: number; rejected: number; ports: Record<string, number> }
  >;
}

export interface EventArguments {
  /** `seconds` comes with a run that has ended in a worker. */
  run: [change: RunChange, seconds?: number];
  /** A run's `respond` stages have ended, ahead of the run itself. */
  reply: [runId: string, reply: CallReply | 'none' | 'failed'];
  /** Calls that were run, and stored as succeeded, in one step. They send no `run` event. */
  directRuns: [flow: string, count: number];
  /** A few times a second for each run. */
  progress: [progress: RunProgress];
  /** A run has more lines in its log. */
  log: [run: { id: string; flow: string }];
  /** A flow was published, activated, deactivated or deleted. */
  flow: [id: string];
  /** A flow's draft was changed, which affects nothing that runs. */
  draft: [flow: string, revision: number];
  /** A call of a flow's webhook got this status, and started nothing. */
  refusal: [flow: string, status: number];
}

type EventName = keyof EventArguments;
type ArgumentsOf<Name> = Name extends EventName ? EventArguments[Name] : never;

/** Each is sent once the store has it. A listener must not throw. */
export class Events extends EventEmitter<EventArguments> {
  /** True for the listeners of another process's event, but not for those of one that they emit. */
  isFromPeer = false;

  override emit<Name>(name: Name | EventName, ...values: ArgumentsOf<Name>): boolean {
    return this.#emitFrom(false, name, values);
  }

  emitFromPeer<Name>(name: Name | EventName, ...values: ArgumentsOf<Name>): void {
    this.#emitFrom(true, name, values);
  }

  #emitFrom<Name>(isFromPeer: boolean, name: Name | EventName, values: ArgumentsOf<Name>): boolean {
    const before = this.isFromPeer;
    this.isFromPeer = isFromPeer;
    try {
      return super.emit<Name>(name, ...values);
    } finally {
      this.isFromPeer = before;
    }
  }
}
