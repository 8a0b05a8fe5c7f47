import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addPastRuns } from '@millrace/store/server/test-history';
import { given } from '@millrace/testing';
import { expect, test, vi } from 'vitest';
import { testServer } from '../test-server.ts';
import { MOST_QUEUED_BY_HAND } from './queue-by-hand.ts';
import { PLAIN_FLOW, pastRuns, type TestServer } from './test-runs.ts';

async function start(server: TestServer, body?: unknown): Promise<string> {
  const reply = await server.call('POST', '/api/flows/job/runs', body);
  expect(reply, reply.text).toMatchObject({ status: 202, body: { status: 'queued' } });
  return reply.body.id;
}

const write = (from: string, path: string, more = {}) => ({
  type: 'file.write',
  from,
  with: { path, ...more },
});
const fileOf = ({ settings }: TestServer, name: string) => join(settings.files, name);

test('a run takes inputs and a starting record, and loses no digit', async () => {
  const server = await testServer();
  await server.publish('job', {
    inputs: { size: { type: 'integer', default: 1 } },
    blocks: {
      row: { type: 'map', with: { fields: { id: 'id', size: '$input.size' } } },
      save: write('row', 'out.csv'),
    },
  });
  const id = await start(server, '{"inputs":{"size":"7"},"record":{"id":8202522731445525542}}');
  expect(await server.ended(id)).toMatchObject({
    ...{ flow: 'job', version: 1, status: 'succeeded', trigger: 'manual', mode: 'incremental' },
    inputs: { size: 7 },
    report: { blocks: { save: { out: 1 } } },
    progress: null,
  });
  expect(readFileSync(fileOf(server, 'out.csv'), 'utf8')).toBe('id,size\n8202522731445525542,7\n');
  const { text } = await server.call('GET', `/api/runs/${id}`);
  expect(text).toContain('"record":{"id":8202522731445525542}');
});

test.each([
  [{ inputs: { size: 'big' } }, 422, 'The input "size" must be a whole number'],
  [{ inputs: { sise: 1 } }, 422, 'Did you mean "size"?'],
  [{ stage: 'row' }, 422, 'The flow has no block "row".'],
  [{ window: {} }, 400, 'Give "from", "to" or both.'],
  [{ mode: 'all' }, 400, 'mode'],
])('%j is refused at once, and queues nothing', async (body, status, cause) => {
  const { call, publish } = await testServer();
  await publish('job', { ...PLAIN_FLOW, inputs: { size: { type: 'integer' } } });
  const reply = await call('POST', '/api/flows/job/runs', body);
  expect([reply.status, reply.body.error]).toEqual([status, expect.stringContaining(cause)]);
  expect((await call('GET', '/api/runs')).body.total).toBe(0);
});

test('a draft cannot run', async () => {
  const { call } = await testServer();
  const flows = [{ id: 'job', document: { version: 1, ...PLAIN_FLOW } }];
  expect((await call('POST', '/api/import', { flows })).status).toBeLessThan(300);
  const { status, body } = await call('POST', '/api/flows/job/runs');
  expect([status, body.error]).toEqual([404, expect.stringContaining('no published flow')]);
});

test("the queue by hand is bounded, and a webhook's calls do not fill it", async () => {
  const server = await testServer();
  await server.publish('job', PLAIN_FLOW);
  const waiting = (trigger: string) => {
    const notDue = { status: 'queued', ended_at: null, due_at: Date.now() + 3_600_000 } as const;
    const runs = pastRuns(trigger, MOST_QUEUED_BY_HAND, Date.now(), { ...notDue, trigger });
    return addPastRuns(server.services.store.database, runs);
  };
  await waiting('webhook');
  await start(server);
  await waiting('manual');
  expect((await server.call('POST', '/api/flows/job/runs')).status).toBe(429);
});

test('one stage runs alone', async () => {
  const server = await testServer();
  const rows = given([{ n: 1 }]);
  await server.publish('job', {
    blocks: { a: rows, saveA: write('a', 'a.csv'), b: rows, saveB: write('b', 'b.csv') },
  });
  expect(await server.ended(await start(server, { stage: 'b' }))).toMatchObject({ stage: 'b' });
  expect(['a.csv', 'b.csv'].map((name) => existsSync(fileOf(server, name)))).toEqual([false, true]);
});

test('a running run shows its progress, and a cancel leaves its output unwritten', async () => {
  const server = await testServer();
  await server.publish('job', {
    blocks: {
      rows: given([{ n: 1 }]),
      pause: { type: 'wait', from: 'rows', with: { seconds: 600 } },
      save: write('pause', 'out.csv'),
    },
  });
  const id = await start(server);
  await vi.waitFor(async () => {
    expect((await server.call('GET', `/api/runs/${id}`)).body.progress?.pause.in).toBe(1);
  }, 30_000);
  expect((await server.call('POST', `/api/runs/${id}/retry`)).status).toBe(409);
  expect((await server.call('POST', `/api/runs/${id}/cancel`)).status).toBe(202);
  expect((await server.ended(id)).status).toBe('cancelled');
  expect(existsSync(fileOf(server, 'out.csv'))).toBe(false);
  const again = await server.call('POST', `/api/runs/${id}/cancel`);
  expect([again.status, again.body.error]).toEqual([
    409,
    'The run has already ended as cancelled.',
  ]);
});

test.each(['retry', 'resume'])(
  'a %s does only the failed stage, with the version that is now published',
  async (action) => {
    const server = await testServer();
    const flowReading = (path: string) => ({
      blocks: {
        rows: given([{ n: 1 }]),
        first: write('rows', 'first.csv', { mode: 'append' }),
        later: { type: 'file.read', after: ['first'], with: { path } },
        second: write('later', 'second.csv'),
      },
    });
    await server.publish('job', flowReading('missing.csv'));
    const failed = await server.ended(await start(server));
    expect(failed.status).toBe('failed');

    writeFileSync(fileOf(server, 'there.csv'), 'm\n2\n');
    await server.publish('job', flowReading('there.csv'));
    const { status, body } = await server.call('POST', `/api/runs/${failed.id}/${action}`);
    expect(status).toBe(202);
    const retried = await server.ended(body.id);
    expect(retried).toMatchObject({ status: 'succeeded', version: 2, originId: failed.id });
    expect(readFileSync(fileOf(server, 'first.csv'), 'utf8')).toBe('n\n1\n');
    expect(readFileSync(fileOf(server, 'second.csv'), 'utf8')).toBe('m\n2\n');

    const again = await server.call('POST', `/api/runs/${failed.id}/${action}`);
    expect(again).toMatchObject({ status: 409, body: { run: retried.id } });
  },
);

test('a run of the command line cannot be retried', async () => {
  const { call, publish, services } = await testServer();
  await publish('job', PLAIN_FLOW);
  const runs = pastRuns('run', 1, Date.now(), { status: 'failed', version: null });
  await addPastRuns(services.store.database, runs);
  const { status, body } = await call('POST', '/api/runs/run-0000/retry');
  expect([status, body.error]).toEqual([409, expect.stringContaining('not started by a server')]);
});

test("a block's messages are in the run's log", async () => {
  const server = await testServer();
  const note = { type: 'log', from: 'rows', with: { message: 'Saw {{ n }}' } };
  await server.publish('job', { blocks: { rows: given([{ n: 1 }, { n: 2 }]), note } });
  const { id } = await server.ended(await start(server));
  const { body } = await server.call('GET', `/api/runs/${id}/logs?block=note`);
  expect(body.lines).toMatchObject([{ message: 'Saw 1' }, { message: 'Saw 2' }]);
});
