import type { Order, Report } from '../worker/messages.ts';
import type { RunCore } from './run-core.ts';
import { type Loss, type WorkerOwner, WorkerProcess } from './worker-process.ts';

/** Runs mostly wait for the network, so a worker takes several once all workers have one. */
export const MOST_TASKS = 32;

/** A run or a preview. */
export interface Task {
  readonly order: Extract<Order, { type: 'run' | 'preview' | 'samples' | 'part' }>;
  /** How long it may keep its worker from answering. */
  readonly patienceSeconds: number;
  /** It may have cost an earlier worker its life, so it gets one to itself. */
  readonly runsAlone: boolean;
  onReport(report: Report): void;
  /** Its worker is gone. There is no `loss` if it was stopped, or was cut off from the store. */
  onLost(loss: Loss | undefined, wasAlone: boolean): void;
}

type Tasks = Map<string, Task>;

export interface PoolShape extends Pick<WorkerOwner, 'idleSeconds'> {
  workers: number;
}

/** A bounded number of worker processes, started when there is work. */
export class Pool {
  workersLost = 0;
  readonly #workers = new Map<WorkerProcess, Tasks>();
  /** For tasks that run alone. Counted apart, so that neither kind can keep the other waiting. */
  readonly #apart = new WeakSet<WorkerProcess>();

  /** `onRoom` is called whenever a worker or a task has ended. */
  constructor(
    private readonly core: RunCore,
    private readonly onRoom: () => void,
    private readonly shape: PoolShape = core.settings,
  ) {}

  get size(): number {
    return this.#workers.size;
  }

  /** For a task that may share a worker. */
  get hasRoom(): boolean {
    return this.#roomFor(false) !== undefined;
  }

  /** False if no worker has room. */
  start(task: Task): boolean {
    const [worker, tasks] = this.#placeFor(task) ?? [];
    if (!worker || !tasks) return false;
    tasks.set(task.order.id, task);
    worker.send(task.order);
    return true;
  }

  cancel(id: string): void {
    for (const [worker, tasks] of this.#workers)
      if (tasks.has(id)) worker.send({ type: 'cancel', id });
  }

  /** Unlike a cancel, it records nothing. The other tasks in that worker are lost with it. */
  async kill(id: string): Promise<void> {
    for (const [worker, tasks] of this.#workers) if (tasks.has(id)) await worker.stop();
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#workers.keys()].map((worker) => worker.stop()));
  }

  #placeFor({ runsAlone }: Task): [WorkerProcess, Tasks] | undefined {
    const room = this.#roomFor(runsAlone);
    return room === 'new' ? this.#addWorker(runsAlone) : room;
  }

  #roomFor(runsAlone: boolean): [WorkerProcess, Tasks] | 'new' | undefined {
    const workers = [...this.#workers].filter(([worker]) => this.#apart.has(worker) === runsAlone);
    const [emptiest] = workers
      .filter(([worker]) => worker.isUsable)
      .sort(([, one], [, other]) => one.size - other.size);
    if (emptiest?.[1].size === 0) return emptiest;
    if (workers.length < this.shape.workers) return 'new';
    return !runsAlone && emptiest && emptiest[1].size < MOST_TASKS ? emptiest : undefined;
  }

  #addWorker(isApart: boolean): [WorkerProcess, Tasks] {
    const tasks: Tasks = new Map();
    const worker: WorkerProcess = new WorkerProcess(this.core, {
      idleSeconds: this.shape.idleSeconds,
      patienceSeconds: () =>
        tasks.size === 0
          ? undefined
          : Math.max(...[...tasks.values()].map((task) => task.patienceSeconds)),
      onReport: (report) => {
        if (!('id' in report)) return;
        const task = tasks.get(report.id);
        const isLast = ['ended', 'previewed', 'refused', 'partRead'].includes(report.type);
        if (isLast) tasks.delete(report.id);
        task?.onReport(report);
        if (isLast) this.onRoom();
      },
      onExit: (loss) => {
        this.#workers.delete(worker);
        if (loss) this.workersLost++;
        for (const task of tasks.values()) task.onLost(loss, tasks.size === 1);
        this.onRoom();
      },
    });
    this.#workers.set(worker, tasks);
    if (isApart) this.#apart.add(worker);
    return [worker, tasks];
  }
}

/** The engine ends a long formula by itself. This is for what it cannot interrupt. */
export function patienceFor(limits: { formulaSeconds: number }): number {
  return Math.max(3, 2 * limits.formulaSeconds);
}
