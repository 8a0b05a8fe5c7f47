import { Worker } from 'node:worker_threads';
import { takeSamples } from '../studio/samples/take-samples.ts';
import { DirectCalls } from './direct-calls.ts';
import { WorkerHost } from './host.ts';
import { BEAT_MILLISECONDS, type Order, type Report, type WorkerSetup } from './messages.ts';
import { openOwnStore } from './own-store.ts';
import { preview } from './preview.ts';
import { runQueued } from './queued-run.ts';

/** On a thread of its own, since a run that is stuck would keep its locks from the next server. */
const END_WITH_SERVER = `
  const server = process.ppid;
  setInterval(() => process.ppid === server || process.kill(process.pid, 'SIGKILL'), 1000);`;

/** The life of a worker process. An error that escapes ends it, and its runs are queued again. */
export function serveOrders(): void {
  if (!process.send) throw new Error('Only "millrace serve" and "millrace worker" start this.');
  // A terminal or a supervisor signals the whole group, but the server decides when to stop.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});

  new Worker(END_WITH_SERVER, { eval: true }).unref();

  // Unfinished runs count as killed, and so resume.
  process.on('disconnect', () => process.exit());
  let obeying: Promise<(order: Order) => void> | undefined;
  process.on('message', (order: Order) => {
    if (order.type === 'setup') obeying = setUp(order.setup);
    else void obeying?.then((obey) => obey(order));
  });
}

async function setUp(setup: WorkerSetup): Promise<(order: Order) => void> {
  const store = await openOwnStore(setup.home);
  const report = (message: Report) => void process.send?.(message);
  const host = new WorkerHost(store, setup, report);
  const direct = new DirectCalls(host);
  const cancels = new Map<string, AbortController>();

  const beat = () => report({ type: 'beat', bytes: process.memoryUsage.rss() });
  setInterval(beat, BEAT_MILLISECONDS);
  beat();

  async function cancellable(id: string, work: (signal: AbortSignal) => Promise<void>) {
    const cancel = new AbortController();
    cancels.set(id, cancel);
    await work(cancel.signal);
    cancels.delete(id);
  }

  return (order) => {
    switch (order.type) {
      case 'run':
        return cancellable(order.id, (signal) => runQueued(order, host, signal));
      case 'part':
        return import('../cluster/parts/read-sent-part.ts').then(({ readSentPart }) =>
          readSentPart(order, host),
        );
      case 'preview':
        return cancellable(order.id, (signal) => preview(order, host, signal));
      case 'samples':
        return cancellable(order.id, (signal) => takeSamples(order, host, signal));
      case 'direct':
        return direct.take(order);
      case 'cancel':
        return cancels.get(order.id)?.abort();
      case 'stop':
        return store.close().finally(() => process.exit());
      case 'forgetFlows':
        return host.flows.forget();
    }
  };
}
