import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { keepsState } from '@millrace/engine';
import { DEFAULT_LIMITS } from '@millrace/kit';
import { SqlQueue, type WaitingRun } from '@millrace/store/server/queue';
import { hasEnded, type RunChange, type RunProgress } from '../events.ts';
import type { PublishedFlow, PublishedFlows } from '../flows/published-flows.ts';
import type { Core } from '../services.ts';
import type { Report } from '../worker/messages.ts';
import { BatchTimers } from './batch-timers.ts';
import { ownStatus } from './own-status.ts';
import { Pool, patienceFor } from './pool.ts';
import { previewIn } from './preview.ts';
import { Rota } from './rota.ts';
import type { PreviewRequest, Runner } from './runner.ts';
import { Suspects } from './suspects.ts';
import type { Loss } from './worker-process.ts';

/** How often the store is looked at for runs of dead processes, and for flows that had to wait. */
const SWEEP_MILLISECONDS = 1000;
const DEFAULT_CONCURRENCY = 16;
/** A transaction holds the request thread. */
const CANCELLED_AT_ONCE = 100;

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
  readonly #rota = new Rota();
  readonly #suspects = new Suspects();
  readonly #batchTimers: BatchTimers;
  /** Flows whose queues are being cancelled. */
  readonly #emptying = new Set<string>();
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
    this.#batchTimers = new BatchTimers(core.clock);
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
    this.#batchTimers.stop();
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

  async cancelQueue(flow: string): Promise<void> {
    this.#emptying.add(flow);
    try {
      let ids: string[];
      do {
        ids = await this.#queue.cancelOldest(flow, CANCELLED_AT_ONCE);
        for (const id of ids) this.#noteEnd({ id, flow, status: 'cancelled' });
        await setImmediate();
      } while (ids.length === CANCELLED_AT_ONCE);
    } finally {
      this.#emptying.delete(flow);
    }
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

  async fleet() {
    const load = { isDraining: this.#state === 'draining', parts: 0 };
    return [ownStatus(this.core.settings, 'server', { ...this.figures(), ...load })];
  }

  #inTurn(work: () => Promise<void>): void {
    this.#turn = this.#turn.then(work).catch((err) => {
      this.core.log.error({ err }, 'The queue could not be worked on. It will be tried again.');
    });
  }

  async #sweep(): Promise<void> {
    await this.core.store.runs.settleKilled();
    this.#rota.endRests();
    for (const flow of await this.#queue.flowsWaiting()) this.#wake(flow);
  }

  #wake(flow: string): void {
    this.#rota.add(flow);
    this.#dispatchSoon();
  }

  #dispatchSoon(): void {
    if (this.#isDispatchDue) return;
    this.#isDispatchDue = true;
    this.#inTurn(async () => {
      this.#isDispatchDue = false;
      for (const flow of this.#rota.inTurn()) {
        // A flow that is passed over keeps its place, and so is first when there is room.
        const mayFit = this.#pool.hasRoom || this.#suspects.includeFlow(flow);
        if (this.#state === 'running' && mayFit) await this.#dispatch(flow);
      }
    });
  }

  async #dispatch(flow: string): Promise<void> {
    this.#rota.remove(flow);
    const published = this.flows.get(flow);
    const concurrency = concurrencyOf(published);
    const activeRuns = () => [...this.#active.values()].filter((run) => run.flow === flow);
    if (activeRuns().length >= concurrency || this.#emptying.has(flow)) return;

    // Some of those that are queued may not be due, or may be on their way to a worker.
    for (const run of await this.#queue.waiting(flow, concurrency + 16)) {
      const active = activeRuns();
      if (active.length >= concurrency || this.#state !== 'running') return;
      if (this.#active.has(run.id) || !this.#batchTimers.isDue(run, () => this.#wake(flow)))
        continue;
      if (run.trigger === 'schedule' && active.some(({ isScheduled }) => isScheduled)) continue;
      if (!this.#start(run, flow, published)) return this.#rota.add(flow);
    }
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

    const { status, heldBy } = report;
    this.#active.delete(id);
    this.#rota.add(flow);
    if (status === 'queued') {
      this.#rota.rest(flow, heldBy);
      this.#inTurn(() => this.#waitBehind(heldBy, run));
      return;
    }
    this.#suspects.forget(id);
    this.#rota.endRestsBehind(id);
    if (status !== 'gone') this.#noteEnd({ id, flow, status }, run);
  }

  /** The run that had the lock may have ended before this thread heard that it was in the way. */
  async #waitBehind(heldBy: string | undefined, run: ActiveRun): Promise<void> {
    if (heldBy && hasEnded((await this.#queue.stateOf(heldBy))?.status)) {
      this.#rota.endRestsBehind(heldBy);
    }
    await this.#backInQueue(run);
  }

  /** A run that was alone in a worker that died fails. Any other starts again, alone. */
  async #recover(run: ActiveRun, loss: Loss | undefined, wasAlone: boolean): Promise<void> {
    const { id, flow } = run;
    this.#active.delete(id);
    await this.core.store.runs.settleKilled();
    const status = (await this.#queue.stateOf(id))?.status;
    if (hasEnded(status)) {
      this.#suspects.forget(id);
      this.#wake(flow);
      return status && this.#noteEnd({ id, flow, status }, run);
    }
    if (loss?.mayBeChance) this.#rota.rest(flow);
    const isAtFault = loss && this.#suspects.blame(run, loss, wasAlone);
    if (!isAtFault || run.isCancelled) return this.#backInQueue(run);
    await this.#endQueued({ id, flow, status: 'failed' }, `The run's worker ${loss.cause}`);
  }

  async #backInQueue({ id, flow, isCancelled }: ActiveRun): Promise<void> {
    if (isCancelled) await this.#endQueued({ id, flow, status: 'cancelled' });
    else this.core.events.emit('run', { id, flow, status: 'queued' });
  }

  async #endQueued(change: RunChange & { status: 'failed' | 'cancelled' }, error?: string) {
    const wasQueued = await this.#queue.end(change.id, 'queued', { status: change.status, error });
    if (!wasQueued) return false;
    this.#noteEnd(change);
    this.#wake(change.flow);
    return true;
  }

  #noteEnd(change: RunChange, run?: ActiveRun): void {
    this.#suspects.forget(change.id);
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
