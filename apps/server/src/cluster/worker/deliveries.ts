import { setTimeout as sleep } from 'node:timers/promises';
import type { RunName } from '@millrace/store/server/queue';
import type { SharedQueue } from '@millrace/store/server/shared-queue';
import { hasEnded } from '../../events.ts';
import type { FlowLimits } from '../../runner/flow-limits.ts';
import type { Pool } from '../../runner/pool.ts';
import type { RunCore } from '../../runner/run-core.ts';
import type { RunOutcomes, RunTry } from '../../runner/run-outcomes.ts';
import { MOST_LOSSES, weighLoss } from '../../runner/suspects.ts';
import type { Loss } from '../../runner/worker-process.ts';
import type { Report } from '../../worker/messages.ts';
import type { Lease } from './lease.ts';
import type { LimitsOf } from './stored-limits.ts';

/** How long a flow starts nothing, once one of its runs has met a lock or lost a worker. */
const REST_MILLISECONDS = 1000;
/** How long a run with no room here is kept from coming straight back. */
const NO_ROOM_MILLISECONDS = 250;
/** From this many stalls a run shares no machine with another such, which shows who is at fault. */
const SUSPECT_STALLS = 2;
const STALLED_TOO_OFTEN = `${MOST_LOSSES} workers in turn died while they had this run, as when it takes all of a machine's memory.`;

type TryEnd =
  Extract<Report, { type: 'ended' }> | { type: 'lost'; loss: Loss | undefined; wasAlone: boolean };

interface Standing {
  losses: number | null;
  stalls: number;
}

interface Active {
  isMachineSuspect: boolean;
}

export interface DeliveryParts {
  core: RunCore;
  pool: Pool;
  queue: SharedQueue;
  outcomes: RunOutcomes;
  limitsOf: LimitsOf;
}

/** Tries the runs that BullMQ delivers. Whoever holds a run's job may take the run from anyone. */
export class Deliveries {
  isDraining = false;
  readonly #active = new Map<string, Active>();

  constructor(private readonly parts: DeliveryParts) {}

  get runIds(): string[] {
    return [...this.#active.keys()];
  }

  async take(run: RunName, hasStalled: boolean, lease: Lease): Promise<void> {
    const { queue, pool } = this.parts;
    // This process may itself be the one that lost the job.
    await pool.kill(run.id);
    if (hasStalled) await this.#takeOver(run, lease);
    else await this.#tryOnce(run, lease);
    // Whoever got the job counted a dead worker against the run, but this one was only away.
    if (!(await lease.isHeld())) await lease.persist(() => queue.countStalls(run.id, -1));
  }

  async #takeOver(run: RunName, lease: Lease): Promise<void> {
    const { core, queue } = this.parts;
    core.log.warn({ run: run.id, flow: run.flow }, 'A run was taken from a silent worker.');
    await lease.persist(() => queue.countStalls(run.id, 1));
    await this.#whileHeld(lease, () => this.#settle(run));
  }

  async #tryOnce(name: RunName, lease: Lease): Promise<void> {
    const { queue, limitsOf } = this.parts;
    const standing = await lease.persist(() => queue.standingOf(name.id));
    if (!standing || hasEnded(standing.status)) return;
    const error = standing.stalls >= MOST_LOSSES ? STALLED_TOO_OFTEN : undefined;
    if (standing.status === 'running' || standing.cancelAsked || error) {
      return this.#whileHeld(lease, () => this.#settle(name, error));
    }

    const limits = await lease.persist(() => limitsOf(name.flow));
    if (!(await lease.isHeld()) || this.isDraining) return;
    const run = { ...name, startedAt: performance.now() };
    const end = await this.#runInPool(run, standing, limits, lease);
    if (end) await this.#whileHeld(lease, () => this.#conclude(run, standing, end));
    else await sleep(NO_ROOM_MILLISECONDS);
  }

  /** Gives nothing if there is no room for it. */
  async #runInPool(
    run: RunTry,
    { losses, stalls }: Standing,
    { concurrency, patienceSeconds }: FlowLimits,
    lease: Lease,
  ): Promise<TryEnd | undefined> {
    const { core, pool, outcomes } = this.parts;
    const { id, flow } = run;
    const isMachineSuspect = stalls >= SUSPECT_STALLS;
    if (isMachineSuspect && [...this.#active.values()].some((other) => other.isMachineSuspect)) {
      return undefined;
    }

    // What a worker said during a pause of this process is old news if the job has moved on.
    let told = Promise.resolve();
    const tell = (report: Report) => {
      const tellIfHeld = async () => void ((await lease.isHeld()) && outcomes.tell(run, report));
      told = told.then(tellIfHeld).catch(() => undefined);
    };
    const ended = new Promise<TryEnd | undefined>((resolve) => {
      const hasStarted = pool.start({
        order: { type: 'run', id, flow, limits: { concurrency, now: core.clock.now() } },
        patienceSeconds,
        runsAlone: losses !== null,
        onReport: (report) => (report.type === 'ended' ? resolve(report) : tell(report)),
        onLost: (loss, wasAlone) => resolve({ type: 'lost', loss, wasAlone }),
      });
      if (!hasStarted) resolve(undefined);
    });

    const active = { isMachineSuspect };
    const stop = () => void pool.kill(id);
    this.#active.set(id, active);
    lease.lost.addEventListener('abort', stop);
    const end = await ended;
    lease.lost.removeEventListener('abort', stop);
    if (this.#active.get(id) === active) this.#active.delete(id);
    await told;
    return end;
  }

  async #conclude(run: RunTry, standing: Standing, end: TryEnd): Promise<void> {
    const { core, queue, outcomes } = this.parts;
    const restsUntil = core.clock.now() + REST_MILLISECONDS;
    if (end.type === 'lost') {
      const weighed = end.loss && weighLoss(end.loss, end.wasAlone, standing.losses ?? 0);
      if (weighed) await queue.keepLosses(run.id, weighed.losses);
      if (!this.isDraining) await queue.rest(run.id, restsUntil);
      await this.#settle(run, weighed?.error);
    } else if (end.status === 'queued') {
      await queue.rest(run.id, restsUntil, end.heldBy);
      await this.#settle(run);
    } else if (end.status === 'gone') {
      // The child of a paused worker may have claimed it first, and would be left with no job.
      await queue.takeBack(run);
    } else outcomes.noteEnd(run, end.status);
  }

  async #settle(run: RunTry, error?: string): Promise<void> {
    const { queue, outcomes } = this.parts;
    await queue.takeBack(run);
    const isCancelled = (await queue.standingOf(run.id))?.cancelAsked === 1;
    await outcomes.settle(run, { isCancelled, error });
  }

  #whileHeld(lease: Lease, work: () => Promise<void>): Promise<void> {
    return lease.persist(async () => {
      if (await lease.isHeld()) await work();
    });
  }
}
