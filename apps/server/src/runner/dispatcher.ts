import { setTimeout as sleep } from 'node:timers/promises';
import { type RunName, SqlQueue } from '@millrace/store/server/queue';
import { LOOK_AHEAD, type WaitingRun, withinLimits } from '@millrace/store/server/queue-limits';
import { hasEnded, type RunProgress } from '../events.ts';
import type { PublishedFlows } from '../flows/published-flows.ts';
import type { Core } from '../services.ts';
import type { Report } from '../worker/messages.ts';
import { BatchTimers } from './batch-timers.ts';
import { limitsOf } from './flow-limits.ts';
import { ownStatus } from './own-status.ts';
import { Pool } from './pool.ts';
import { previewIn } from './preview.ts';
import { Rota } from './rota.ts';
import { RunOutcomes, type RunTry } from './run-outcomes.ts';
import type { PreviewRequest, Runner } from './runner.ts';
import { Suspects } from './suspects.ts';
import type { Loss } from './worker-process.ts';

/** How often the store is looked at for runs of dead processes, and for flows that had to wait. */
const SWEEP_MILLISECONDS = 1000;

interface ActiveRun extends RunTry {
  trigger: string;
  isCancelled: boolean;
  progress?: RunProgress['blocks'];
}

export async function createRunner(core: Core, flows: PublishedFlows): Promise<Runner> {
  const { shared } = core.store;
  if (!shared) return new Dispatcher(core, flows);
  const { ClusterRunner } = await import('../cluster/worker/cluster-runner.ts');
  return new ClusterRunner(core, shared, 'server');
}

/** Hands the embedded store's queued runs to workers: each flow's in order, and the flows in turn. */
class Dispatcher implements Runner {
  readonly routes = [];
  readonly #queue: SqlQueue;
  readonly #pool: Pool;
  readonly #outcomes: RunOutcomes;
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
    this.#outcomes = new RunOutcomes(core, this.#queue, (change) => this.#afterEnd(change));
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
    if (await this.#outcomes.cancelQueued(id)) return true;
    const run = this.#active.get(id);
    if (!run) return false;
    run.isCancelled = true;
    this.#pool.cancel(id);
    return true;
  }

  async cancelQueue(flow: string): Promise<void> {
    this.#emptying.add(flow);
    await this.#outcomes.cancelQueue(flow).finally(() => this.#emptying.delete(flow));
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
    const { concurrency, patienceSeconds } = limitsOf(this.flows.get(flow)?.checked);
    const activeRuns = () => [...this.#active.values()].filter((run) => run.flow === flow);
    if (activeRuns().length >= concurrency || this.#emptying.has(flow)) return;

    const waiting = await this.#queue.waiting(flow, concurrency + LOOK_AHEAD);
    if (this.#state !== 'running') return;
    // Some of those that are queued are on their way to a worker.
    const due = waiting.filter(
      (run) => !this.#active.has(run.id) && this.#batchTimers.isDue(run, () => this.#wake(flow)),
    );
    for (const run of withinLimits(due, activeRuns(), concurrency)) {
      if (!this.#start(run, flow, patienceSeconds)) return this.#rota.add(flow);
    }
  }

  #start({ id, trigger }: WaitingRun, flow: string, patienceSeconds: number): boolean {
    const run = { id, flow, trigger, isCancelled: false, startedAt: performance.now() };
    const hasStarted = this.#pool.start({
      order: { type: 'run', id, flow },
      patienceSeconds,
      runsAlone: this.#suspects.has(id),
      onReport: (report) => this.#hear(run, report),
      onLost: (loss, wasAlone) => this.#inTurn(() => this.#recover(run, loss, wasAlone)),
    });
    if (hasStarted) this.#active.set(id, run);
    return hasStarted;
  }

  #hear(run: ActiveRun, report: Report): void {
    if (report.type === 'progress') run.progress = report.blocks;
    this.#outcomes.tell(run, report);
    if (report.type !== 'ended') return;

    const { status, heldBy } = report;
    this.#active.delete(run.id);
    this.#rota.add(run.flow);
    if (status === 'queued') {
      this.#rota.rest(run.flow, heldBy);
      this.#inTurn(() => this.#waitBehind(heldBy, run));
    } else if (status === 'gone') this.#afterEnd(run);
    else this.#outcomes.noteEnd(run, status);
  }

  /** The run that had the lock may have ended before this thread heard that it was in the way. */
  async #waitBehind(heldBy: string | undefined, run: ActiveRun): Promise<void> {
    if (heldBy && hasEnded((await this.#queue.stateOf(heldBy))?.status)) {
      this.#rota.endRestsBehind(heldBy);
    }
    await this.#outcomes.settle(run, run);
  }

  /** A run that was alone in a worker that died fails. Any other starts again, alone. */
  async #recover(run: ActiveRun, loss: Loss | undefined, wasAlone: boolean): Promise<void> {
    this.#active.delete(run.id);
    await this.core.store.runs.settleKilled();
    if (loss?.mayBeChance) this.#rota.rest(run.flow);
    const error = loss && this.#suspects.blame(run, loss, wasAlone);
    await this.#outcomes.settle(run, { isCancelled: run.isCancelled, error });
  }

  #afterEnd({ id, flow }: RunName): void {
    this.#suspects.forget(id);
    this.#rota.endRestsBehind(id);
    this.#wake(flow);
  }
}
