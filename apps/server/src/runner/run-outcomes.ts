import { setImmediate } from 'node:timers/promises';
import type { RunName, SqlQueue } from '@millrace/store/server/queue';
import { hasEnded, type RunChange } from '../events.ts';
import type { Report } from '../worker/messages.ts';
import type { RunCore } from './run-core.ts';

/** A transaction holds the request thread. */
const CANCELLED_AT_ONCE = 100;

/** One try of a run in this process's pool. */
export interface RunTry extends RunName {
  /** By `performance.now()`. Absent if no try was made. */
  startedAt?: number;
}

/** Why a run that is back in the queue is not to be tried again. */
export interface Verdict {
  isCancelled: boolean;
  error?: string | undefined;
}

/** Records and announces what becomes of runs, however they were handed to this process. */
export class RunOutcomes {
  constructor(
    private readonly core: RunCore,
    private readonly queue: SqlQueue,
    private readonly onEnd: (change: RunChange) => void = () => {},
  ) {}

  /** Passes on what a worker says of a run that is under way. */
  tell({ id, flow }: RunTry, report: Report): void {
    const { events } = this.core;
    if (report.type === 'started') events.emit('run', { id, flow, status: 'running' });
    if (report.type === 'logged') events.emit('log', { id, flow });
    if (report.type === 'reply') events.emit('reply', id, report.reply);
    if (report.type === 'progress') events.emit('progress', { id, flow, blocks: report.blocks });
  }

  noteEnd({ id, flow, startedAt }: RunTry, status: RunChange['status']): void {
    const change = { id, flow, status };
    const seconds = startedAt && Math.round(performance.now() - startedAt) / 1000;
    const level = status === 'failed' ? 'warn' : 'info';
    this.core.log[level]({ run: id, flow, status, seconds }, 'A run ended.');
    this.onEnd(change);
    this.core.events.emit('run', change, seconds);
  }

  /** For a try that was cut short. The run may have ended all the same, just before. */
  async settle(run: RunTry, { isCancelled, error }: Verdict): Promise<void> {
    const { id, flow } = run;
    const status = (await this.queue.stateOf(id))?.status;
    if (hasEnded(status)) return status && this.noteEnd(run, status);
    if (isCancelled) await this.#endQueued(run, 'cancelled');
    else if (error) await this.#endQueued(run, 'failed', error);
    else this.core.events.emit('run', { id, flow, status: 'queued' });
  }

  /** False if the run is not in the queue. */
  async cancelQueued(id: string): Promise<boolean> {
    const flow = (await this.queue.stateOf(id))?.flow;
    return flow !== undefined && this.#endQueued({ id, flow }, 'cancelled');
  }

  async cancelQueue(flow: string): Promise<void> {
    let ids: string[];
    do {
      ids = await this.queue.cancelOldest(flow, CANCELLED_AT_ONCE);
      for (const id of ids) this.noteEnd({ id, flow }, 'cancelled');
      await setImmediate();
    } while (ids.length === CANCELLED_AT_ONCE);
  }

  async #endQueued({ id, flow }: RunTry, status: 'failed' | 'cancelled', error?: string) {
    const wasQueued = await this.queue.end({ id, flow }, 'queued', { status, error });
    if (wasQueued) this.noteEnd({ id, flow }, status);
    return wasQueued;
  }
}
