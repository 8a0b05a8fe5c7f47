import { flowFromDocument } from '@millrace/engine';
import { checkFlow } from '@millrace/flow';
import type { Environment } from '@millrace/host';
import { builtInBlocks } from '@millrace/host/blocks';
import type { RunStatus } from '@millrace/kit';
import { enqueue, type QueuedRun, readRequest } from '@millrace/store/server/enqueue';
import { given, openTestStore } from '@millrace/testing';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { Copies } from '../cluster/copies.ts';
import { NO_PEERS } from '../cluster/peers.ts';
import { Events } from '../events.ts';
import type { PublishedFlow } from '../flows/published-flows.ts';
import { FollowUps } from '../notices/follow-ups.ts';
import { newRunId } from '../runner/run-id.ts';
import { FakeClock } from '../test-clock.ts';
import { Scheduler } from './scheduler.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

type RunDetails = Partial<QueuedRun> & { error?: string };

/** The real scheduler, follow-ups and store on a fake clock. The test plays the runner. */
export async function testRig(start: string, environment: Environment = {}) {
  const store = await openTestStore();
  const { database, home } = store;
  const events = new Events();
  const published = new Map<string, PublishedFlow>();
  const errors: string[] = [];
  const log = pino({ level: 'error' }, { write: (line) => errors.push(line) });
  const core = { store, log, peers: NO_PEERS };
  const services = {
    ...core,
    events,
    copies: new Copies(core),
    url: () => 'https://millrace.example.com',
    flows: {
      get: (id: string) => published.get(id),
      all: () => published.values(),
      current: () => undefined,
    },
    runner: { cancel: (id: string) => end(id, 'cancelled').then(() => true) },
    settings: {
      ...{
        version: '0.0.0',
        home,
        files: home,
        canvas: '',
        examples: '',
        host: '127.0.0.1',
        port: 0,
        environment,
      },
      ...{ workers: 0, workerMegabytes: 0, drainSeconds: 0, workerCommand: [''] as const },
    },
  };
  let clock = new FakeClock(start);
  let parts: (Scheduler | FollowUps)[] = [];

  async function settle(): Promise<void> {
    for (const part of parts) await part.settled();
  }

  async function stop(): Promise<void> {
    for (const part of parts.splice(0)) await part.stop();
  }

  async function restartAt(time: string): Promise<void> {
    await stop();
    clock = new FakeClock(time);
    parts = [new Scheduler({ ...services, clock }), new FollowUps({ ...services, clock })];
    for (const part of parts) await part.start();
    await settle();
  }

  function change(id: string, flow: PublishedFlow | undefined): Promise<void> {
    if (flow) published.set(id, flow);
    else published.delete(id);
    events.emit('flow', id);
    return settle();
  }

  function publish(id: string, document: object): Promise<void> {
    const source = flowFromDocument(id, { version: 1, blocks: { rows: given([]) }, ...document });
    const { version = 0, isActive = true } = published.get(id) ?? {};
    const checked = checkFlow(source, builtInBlocks);
    return change(id, { id, version: version + 1, isActive, source, checked });
  }

  function setActive(id: string, isActive: boolean): Promise<void> {
    const flow = published.get(id);
    return change(id, flow && { ...flow, isActive });
  }

  /** In the order in which they were queued. */
  async function runs(flow: string) {
    const query = database.selectFrom('runs').selectAll().where('flow', '=', flow);
    const rows = await query.orderBy('queued_at').orderBy('request').execute();
    return rows.map((row) => ({ ...row, ...readRequest(row.request) }));
  }

  async function end(id: string, status: RunStatus, error?: string) {
    const query = database.selectFrom('runs').select(['flow', 'mode']).where('id', '=', id);
    const { flow, mode } = await query.executeTakeFirstOrThrow();
    const report = JSON.stringify({ blocks: {}, stages: [] });
    await store.runs.end(id, { status, mode, error, report, wroteRecords: false });
    events.emit('run', { id, flow, status });
  }

  /** A manual run, from its start to its end. */
  async function run(flow: string, status: RunStatus, more: RunDetails = {}) {
    const id = newRunId();
    const manual = { id, flow, version: 1, mode: 'incremental', trigger: 'manual' } as const;
    await enqueue(database, { ...manual, ...more });
    await end(id, status, more.error);
    await settle();
    return id;
  }

  /** Ends whatever is queued, and what that queues in turn. */
  async function workOff(): Promise<void> {
    for (;;) {
      await settle();
      const query = database.selectFrom('runs').select('id').where('status', '=', 'queued');
      const queued = await query.execute();
      if (queued.length === 0) return;
      for (const { id } of queued) await end(id, 'succeeded');
    }
  }

  await restartAt(start);
  onTestFinished(stop);
  return {
    ...{ database, events, errors, flows: services.flows },
    ...{ settle, stop, restartAt, publish, setActive, runs, run, workOff },
    remove: (id: string) => change(id, undefined),
    /** Queued runs stay queued. A negative time sets the clock back. */
    pass: (milliseconds: number) => clock.advance(milliseconds, settle),
    /** Each run ends before the next tick. */
    passWorking: (milliseconds: number) => clock.advance(milliseconds, workOff),
  };
}
