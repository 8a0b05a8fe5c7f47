import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@millrace/testing';
import { type DatabaseServer, findPostgres, startPostgres } from '@millrace/testing/databases';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { eventually } from './rig.ts';
import { LEASE_SECONDS, workersRig } from './workers-rig.ts';

/** Stands for a block that holds its thread, in the child that has the run. */
const SPINS_WHEN_SIGNALLED = `process.on('SIGUSR2', () => {
  const until = Date.now() + ${LEASE_SECONDS + 1} * 1000;
  while (process.send && Date.now() < until);
});`;

describe.skipIf(!(await findPostgres()))('a run whose worker', () => {
  let postgres: DatabaseServer;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.stop());

  /** One worker has a run that is waiting for the API. */
  async function withRun(flags: string[] = []) {
    const rig = await workersRig(postgres, 1, { flags });
    await rig.server.publish('asks', { blocks: { ask: rig.ask } });
    const id = await rig.start('asks');
    await rig.asked(1);
    const [worker] = rig.workers;
    if (!worker) throw new Error('No worker was started.');
    return { ...rig, id, worker };
  }

  test('is told to stop is handed back, and the worker leaves the list', async () => {
    const { server, id, worker, open, addWorker, inStore } = await withRun(['--drain=0.2']);
    worker.signal('SIGTERM');
    expect(await worker.exited).toBe(0);
    expect(await inStore('select status from runs')).toEqual([{ status: 'queued' }]);
    expect(await server.services.runner.fleet()).toEqual([]);

    open();
    await addWorker();
    expect(await server.ended(id)).toMatchObject({ status: 'succeeded' });
  });

  test('is paused goes to another, and nothing more is heard from the first', async () => {
    const rig = await withRun();
    const { server, id, worker, inStore } = rig;
    await eventually(() => expect(rig.statusesHeard(id)).toContain('running'));
    worker.signal('SIGSTOP');
    await rig.addWorker();
    expect(await rig.asked(2)).toEqual(['Bearer worker-0', 'Bearer worker-1']);
    rig.open();
    expect(await server.ended(id)).toMatchObject({ status: 'succeeded' });

    worker.signal('SIGCONT');
    await eventually(async () =>
      expect(await inStore('select stalls::int from runs')).toEqual([{ stalls: 0 }]),
    );
    worker.signal('SIGTERM');
    await worker.exited;
    // Whatever the first worker told was sent before this run began.
    const later = await rig.start('asks');
    await eventually(() => expect(rig.statusesHeard(later)).toContain('succeeded'));
    expect(rig.statusesHeard(id)).toEqual(['queued', 'running', 'queued', 'running', 'succeeded']);
  });

  test('dies is still cancelled if that was asked', async () => {
    const { server, id, worker, addWorker, asked } = await withRun();
    worker.signalAll('SIGSTOP');
    expect((await server.call('POST', `/api/runs/${id}/cancel`)).status).toBe(202);
    worker.signalAll('SIGKILL');
    await addWorker();
    expect(await server.ended(id)).toMatchObject({ status: 'cancelled' });
    await asked(1);
  });

  test('is the fifth to die with it fails', async () => {
    const { server, id, worker, addWorker, inStore } = await withRun();
    await inStore('update runs set stalls = 4');
    worker.signalAll('SIGKILL');
    await addWorker();
    const error = expect.stringContaining('5 workers in turn died');
    expect(await server.ended(id)).toMatchObject({ status: 'failed', error });
  });

  test('it keeps too busy to renew its lease fails in the end', async () => {
    const script = join(temporaryFolder(), 'spin.mjs');
    writeFileSync(script, SPINS_WHEN_SIGNALLED);
    const environment = { NODE_OPTIONS: `--import=${script}` };
    const { server, ask, asked, start, addWorker, inStore } = await workersRig(postgres, 0);
    await server.publish('spins', { blocks: { ask } });
    const id = await start('spins');
    await inStore('update runs set losses = 4');
    const worker = await addWorker(environment);
    await asked(1);
    worker.signalAll('SIGUSR2');
    const error = expect.stringContaining('too busy to renew its lease');
    expect(await server.ended(id)).toMatchObject({ status: 'failed', error });
  });

  test('loses a process to another run goes on, and the other fails', async () => {
    const { server, id, open, start } = await withRun(['--worker-memory=128']);
    const fill = { type: 'map', with: { value: `[1..9000].([1..9000].{ 'n': $ })` } };
    await server.publish('fills', { limits: { formulaSeconds: 100 }, blocks: { fill } });
    const culprit = await start('fills');
    const { runner } = server.services;
    await eventually(async () =>
      expect((await runner.fleet())[0]?.processesLost).toBeGreaterThan(0),
    );
    open();
    const error = expect.stringContaining('ran out of memory at 128 MB');
    expect(await server.ended(culprit)).toMatchObject({ status: 'failed', error });
    expect(await server.ended(id)).toMatchObject({ status: 'succeeded' });
  });
});
