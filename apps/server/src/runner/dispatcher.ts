import { setTimeout as sleep } from 'node:timers/promises';
import { keepsState } from '@millrace/engine';
import { DEFAULT_LIMITS } from '@millrace/kit';
import { SqlQueue, type WaitingRun } from '@millrace/store/server/queue';
import type { RunChange, RunProgress } from '../events.ts';
import type { PublishedFlow, PublishedFlows } from '../flows/published-flows.ts';
import type { Core } from '../services.ts';
import type { Report } from '../worker/messages.ts';
import { Pool, patienceFor } from './pool.ts';
import { previewIn } from './preview.ts';
import type { PreviewRequest, Runner } from './runner.ts';
import type { Loss } from './worker-process.ts';

/** How often the store is looked at for runs of dead processes, and for flows that had to wait. */
const SWEEP_MILLISECONDS = 1000;
const DEFAULT_CONCURRENCY = 16;
/** How often a run may lose a worker, alone, to something that need not be its fault. */
const MOST_LOSSES = 5;

interface ActiveRun {
  id: string;
  flow: string;
  isScheduled: boolean;
  isCancelled: boolean;
  startedAt: number;
  progress?: RunProgress['blocks'];
}

export function createRunner(core: Core, flows: PublishedFlows): Runner {
  return new Dispatcher(core, flows);
}

/** Hands queued runs to workers: each flow's in order, and the flows in turn. */
class Dispatcher implements Runner {
  readonly routes = [];
  readonly #queue: SqlQueue;
  readonly #pool: Pool;
  readonly #active = new Map<string, ActiveRun>();
  /** Flows that may have a run to start. */
  readonly #waiting = new Set<string>();
  /** Flows that rest until the next sweep, as another process has their output. */
  readonly #resting = new Set<string>();
  /** Runs that were in a worker when it died, and how often each was there alone. */
  readonly #suspects = new Map<string, { flow: string; losses: number }>();
  readonly #batchTimers = new Map<string, () => void>();
  #state: 'new' | 'running' | 'draining' = 'new';
  #sweeper: NodeJS.Timeout | undefined;
  /** Dispatching, sweeping and clearing up after a worker take turns. */
  #turn = Promise.resolve();
  #isDispatchDue = false;

  constructor(
    private readonly core: Core,
    private readonly flows: PublishedFlows,
  ) {
    this.#queue = new SqlQueue(core.store.database, core.store.presence);
    this.#pool = new Pool(core, () => this.#dispatchSoon());
    core.events.on('run', ({ flow, status }) => status === 'queued' && this.#wake(flow));
  }

  async start(): Promise<void> {
    this.#state = 'running';
    this.#sweeper = setInterval(() => this.#inTurn(() => this.#sweep()), SWEEP_MILLISECONDS);
    await this.#sweep();
  }

  /** Runs that outlast the wait are killed, and resume at the next start. */
  async stop(): Promise<void> {
    this.#state = 'draining';
    clearInterval(this.#sweeper);
    const deadline = Date.now() + this.core.settings.drainSeconds * 1000;
    await this.#turn;
    for (const callOff of this.#batchTimers.values()) callOff();
    while (this.#active.size > 0 && Date.now() < deadline) await sleep(20);
    await this.#pool.stop();
    await this.#turn;
  }

  async cancel(id: string): Promise<boolean> {
    const flow = (await this.#queue.stateOf(id))?.flow;
    if (flow !== undefined && (await this.#endQueued({ id, flow, status: 'cancelled' })))
      return true;
    const run = this.#active.get(id);
    if (!run) return false;
    run.isCancelled = true;
    this.#pool.cancel(id);
    return true;
  }

  preview(request: PreviewRequest) {
    return previewIn(this.#pool, request);
  }

  progressOf(id: string) {
    return this.#active.get(id)?.progress;
  }

  figures() {
    const { size, workersLost } = this.#pool;
    return { workers: size, running: this.#active.size, workersLost };
  }

  #inTurn(work: () => Promise<void>): void {
    this.#turn = this.#turn.then(work).catch((err) => {
      this.core.log.error({ err }, 'The queue could not be worked on. It will be tried again.');
    });
  }

  async #sweep(): Promise<void> {
    await this.core.store.runs.settleKilled();
    this.#resting.clear();
    for (const flow of await this.#queue.flowsWaiting()) this.#wake(flow);
  }

  #wake(flow: string): void {
    this.#waiting.add(flow);
    this.#dispatchSoon();
  }

  #dispatchSoon(): void {
    if (this.#isDispatchDue) return;
    this.#isDispatchDue = true;
    this.#inTurn(async () => {
      this.#isDispatchDue = false;
      // Suspects first, while the place of the worker that died is still free.
      const suspected = [...this.#suspects.values()].map(({ flow }) => flow);
      for (const flow of new Set([...suspected, ...this.#waiting])) {
        if (this.#state === 'running' && !this.#resting.has(flow)) await this.#dispatch(flow);
      }
    });
  }

  async #dispatch(flow: string): Promise<void> {
    this.#waiting.delete(flow);
    const published = this.flows.get(flow);
    const concurrency = concurrencyOf(published);
    const activeRuns = () => [...this.#active.values()].filter((run) => run.flow === flow);
    if (activeRuns().length >= concurrency) return;

    // Some of those that are queued may not be due, or may be on their way to a worker.
    for (const run of await this.#queue.waiting(flow, concurrency + 16)) {
      const active = activeRuns();
      if (active.length >= concurrency || this.#state !== 'running') return;
      if (this.#active.has(run.id) || !this.#isDue(run, flow)) continue;
      if (run.trigger === 'schedule' && active.some(({ isScheduled }) => isScheduled)) continue;
      if (!this.#start(run, flow, published)) return void this.#waiting.add(flow);
    }
  }

  #isDue({ id, dueAt }: WaitingRun, flow: string): boolean {
    const isDue = dueAt === null || dueAt <= this.core.clock.now();
    if (isDue) {
      this.#batchTimers.get(id)?.();
      this.#batchTimers.delete(id);
    } else if (!this.#batchTimers.has(id)) {
      const wake = () => {
        this.#batchTimers.delete(id);
        this.#wake(flow);
      };
      this.#batchTimers.set(id, this.core.clock.at(dueAt, wake));
    }
    return isDue;
  }

  #start({ id, trigger }: WaitingRun, flow: string, published: PublishedFlow | undefined): boolean {
    const isScheduled = trigger === 'schedule';
    const run = { id, flow, isScheduled, isCancelled: false, startedAt: performance.now() };
    const hasStarted = this.#pool.start({
      order: { type: 'run', id },
      patienceSeconds: patienceFor(published?.checked.document.limits ?? DEFAULT_LIMITS),
      runsAlone: this.#suspects.has(id),
      onReport: (report) => this.#hear(run, report),
      onLost: (loss, wasAlone) => this.#inTurn(() => this.#recover(run, loss, wasAlone)),
    });
    if (hasStarted) this.#active.set(id, run);
    return hasStarted;
  }

  #hear(run: ActiveRun, report: Report): void {
    const { id, flow } = run;
    const { events } = this.core;
    if (report.type === 'started') events.emit('run', { id, flow, status: 'running' });
    if (report.type === 'logged') events.emit('log', { id, flow });
    if (report.type === 'reply') events.emit('reply', id, report.reply);
    if (report.type === 'progress') {
      run.progress = report.blocks;
      events.emit('progress', { id, flow, blocks: report.blocks });
    }
    if (report.type !== 'ended') return;

    const { status } = report;
    this.#active.delete(id);
    this.#waiting.add(flow);
    if (status === 'queued') {
      this.#resting.add(flow);
      this.#inTurn(() => this.#backInQueue(run));
      return;
    }
    this.#suspects.delete(id);
    if (status !== 'gone') this.#announceEnd({ id, flow, status }, run);
  }

  /** A run that was alone in a worker that died fails. Any other starts again, alone. */
  async #recover(run: ActiveRun, loss: Loss | undefined, wasAlone: boolean): Promise<void> {
    const { id, flow } = run;
    this.#active.delete(id);
    await this.core.store.runs.settleKilled();
    const status = (await this.#queue.stateOf(id))?.status;
    if (status !== 'queued' && status !== 'running') {
      this.#suspects.delete(id);
      this.#wake(flow);
      return status && this.#announceEnd({ id, flow, status }, run);
    }
    const losses = (this.#suspects.get(id)?.losses ?? 0) + Number(wasAlone);
    if (loss) this.#suspects.set(id, { flow, losses });
    if (loss?.mayBeChance) this.#resting.add(flow);
    const isAtFault = loss && wasAlone && (!loss.mayBeChance || losses >= MOST_LOSSES);
    if (!isAtFault || run.isCancelled) return this.#backInQueue(run);
    await this.#endQueued({ id, flow, status: 'failed' }, `The run's worker ${loss.cause}`);
  }

  async #backInQueue({ id, flow, isCancelled }: ActiveRun): Promise<void> {
    if (isCancelled) await this.#endQueued({ id, flow, status: 'cancelled' });
    else this.core.events.emit('run', { id, flow, status: 'queued' });
  }

  async #endQueued(change: RunChange & { status: 'failed' | 'cancelled' }, error?: string) {
    const hasEnded = await this.#queue.end(change.id, 'queued', { status: change.status, error });
    if (!hasEnded) return false;
    this.#suspects.delete(change.id);
    this.#announceEnd(change);
    this.#wake(change.flow);
    return true;
  }

  #announceEnd(change: RunChange, run?: ActiveRun): void {
    const seconds = run && Math.round(performance.now() - run.startedAt) / 1000;
    const level = change.status === 'failed' ? 'warn' : 'info';
    this.core.log[level](
      { run: change.id, flow: change.flow, status: change.status, seconds },
      'A run ended.',
    );
    this.core.events.emit('run', change, seconds);
  }
}

function concurrencyOf(flow: PublishedFlow | undefined): number {
  if (!flow) return 1;
  const { document, nodes } = flow.checked;
  return document.concurrency ?? (nodes.some(keepsState) ? 1 : DEFAULT_CONCURRENCY);
}
