import type { Hook, IncomingCall } from '@millrace/store/server/calls';
import { WorkerProcess } from '../runner/worker-process.ts';
import type { Core } from '../services.ts';
import type { DirectCall, DirectOutcome } from '../worker/messages.ts';

/** Sent without waiting for more, so that the worker and this thread work side by side. */
const GROUP = 16;
/** A direct call takes microseconds, and others wait behind it. */
const PATIENCE_SECONDS = 2;
/** How long the flows that a lost worker was running go through the queue instead. */
const BAN_MILLISECONDS = 60_000;

export interface LaneCall extends IncomingCall {
  /** There is no outcome if the worker died, perhaps after storing it. */
  onOutcome(outcome: DirectOutcome | undefined): void;
}

/** The worker that runs and stores the calls of flows that leave no mark. */
export class DirectLane {
  #worker: WorkerProcess | undefined;
  #unsent: LaneCall[] = [];
  #sent: LaneCall[] = [];
  #isFlushDue = false;
  readonly #hooksSent = new Map<Hook, number>();
  readonly #bannedUntil = new Map<string, number>();

  constructor(private readonly core: Core) {}

  /** False if the call must go through the queue. */
  offer(call: LaneCall): boolean {
    if (this.#worker?.isUsable === false) return false;
    const bannedUntil = this.#bannedUntil.get(call.hook.flow);
    if (bannedUntil !== undefined && bannedUntil > Date.now()) return false;
    if (this.#unsent.push(call) >= GROUP) this.#flush();
    else if (!this.#isFlushDue) {
      this.#isFlushDue = true;
      setImmediate(() => {
        this.#isFlushDue = false;
        this.#flush();
      });
    }
    return true;
  }

  async stop(): Promise<void> {
    this.#flush();
    await this.#worker?.stop();
  }

  #flush(): void {
    if (this.#unsent.length === 0) return;
    const newHooks: Hook[] = [];
    const calls = this.#unsent.map(({ id, hook, record, eventId }): DirectCall => {
      const place = this.#hooksSent.get(hook) ?? this.#hooksSent.size;
      if (place === this.#hooksSent.size) newHooks.push(hook);
      this.#hooksSent.set(hook, place);
      return [id, place, record, eventId ?? null];
    });
    this.#sent.push(...this.#unsent);
    this.#unsent = [];
    this.#worker ??= this.#startWorker();
    this.#worker.send({ type: 'direct', newHooks, calls });
  }

  #startWorker(): WorkerProcess {
    return new WorkerProcess(this.core, {
      patienceSeconds: () => (this.#sent.length > 0 ? PATIENCE_SECONDS : undefined),
      onReport: (report) => {
        if (report.type !== 'direct') return;
        const calls = this.#sent.splice(0, report.outcomes.length);
        for (const [at, call] of calls.entries()) call.onOutcome(report.outcomes[at]);
      },
      onExit: (loss) => {
        this.#worker = undefined;
        this.#hooksSent.clear();
        for (const call of this.#sent.splice(0)) {
          if (loss && !loss.mayBeChance)
            this.#bannedUntil.set(call.hook.flow, Date.now() + BAN_MILLISECONDS);
          call.onOutcome(undefined);
        }
      },
    });
  }
}
