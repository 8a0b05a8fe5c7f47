import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { fakeApi, respond } from '@millrace/kit/fake-api';
import { expect, test, vi } from 'vitest';
import { testServer } from '../test-server.ts';

type Server = Awaited<ReturnType<typeof testServer>>;

const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

async function start(server: Server, flow: string, body: object = {}): Promise<string> {
  const started = await server.call('POST', `/api/flows/${flow}/runs`, body);
  expect(started.status, started.text).toBe(202);
  return started.body.id;
}

/** An API that answers nothing until it is opened. */
async function gate() {
  const held: ServerResponse[] = [];
  let isOpen = false;
  const api = await fakeApi(() => (isOpen ? {} : (response) => void held.push(response)));
  const open = () => {
    isOpen = true;
    for (const response of held) respond(200, {})(response);
  };
  return { ...api, open, block: { type: 'http.request', with: { url: api.url } } };
}

const append = (from: string, path = 'out.csv') => ({
  type: 'file.write',
  from,
  with: { path, mode: 'append' },
});
const row = { type: 'map', with: { fields: { n: 'n' } } };
const written = ({ settings }: Server, path = 'out.csv') =>
  readFileSync(join(settings.files, path), 'utf8');

const RUNAWAYS = {
  'never ends a match': [`$match($pad('', 60, 'a') & '!', /(a+)+$/)`, /was stuck for 3 seconds/, 1],
  'runs out of memory': [`[1..9000].([1..9000].{ 'n': $ })`, /ran out of memory at 128 MB/, 100],
} as const;

test.each(Object.entries(RUNAWAYS))(
  'a run that %s fails alone',
  async (_name, [value, cause, formulaSeconds]) => {
    const server = await testServer({ workers: 1, workerMegabytes: 128 });
    const api = await gate();
    const limits = { formulaSeconds };
    await server.publish('good', { limits, blocks: { ask: api.block } });
    await server.publish('bad', { limits, blocks: { spin: { type: 'map', with: { value } } } });

    const good = await start(server, 'good');
    await eventually(() => expect(api.requests).toHaveLength(1));
    const bad = await start(server, 'bad');
    await eventually(() => expect(server.services.runner.figures().workersLost).toBeGreaterThan(0));
    api.open();

    expect(await server.ended(bad)).toMatchObject({
      status: 'failed',
      error: expect.stringMatching(cause),
    });
    expect(await server.ended(good)).toMatchObject({ status: 'succeeded' });
    expect(api.requests).toHaveLength(2);
  },
);

test('a flow that writes a file runs its queue in order, and others run side by side', async () => {
  const server = await testServer();
  const api = await gate();
  await server.publish('writes', { blocks: { row, save: append('row') } });
  await server.publish('asks', { concurrency: 3, blocks: { ask: api.block } });
  const ids: string[] = [];
  for (const n of [1, 2, 3, 4, 5]) {
    ids.push(await start(server, 'writes', { record: { n } }), await start(server, 'asks'));
  }

  await eventually(() => expect(written(server)).toBe('n\n1\n2\n3\n4\n5\n'));
  await eventually(() => expect(api.requests).toHaveLength(3));
  expect((await server.call('GET', '/api/runs?flow=asks&status=queued')).body.total).toBe(2);
  expect(server.services.runner.figures().workers).toBe(2);
  api.open();
  for (const id of ids) expect((await server.ended(id)).status).toBe('succeeded');
});

test('a run whose output another flow has waits for it', async () => {
  const server = await testServer();
  const api = await gate();
  await server.publish('slow', {
    blocks: { row, save: append('row'), ask: { ...api.block, from: 'row' } },
  });
  await server.publish('quick', { blocks: { row, save: append('row') } });
  const slow = await start(server, 'slow', { record: { n: 1 } });
  await eventually(() => expect(api.requests).toHaveLength(1));

  const statuses: string[] = [];
  server.services.events.on('run', ({ flow, status }) => flow === 'quick' && statuses.push(status));
  const quick = await start(server, 'quick', { record: { n: 2 } });
  await eventually(() => expect(statuses.slice(0, 3)).toEqual(['queued', 'running', 'queued']));
  api.open();
  expect([(await server.ended(slow)).status, (await server.ended(quick)).status]).toEqual([
    'succeeded',
    'succeeded',
  ]);
  expect(written(server)).toBe('n\n1\n2\n');
});

test('a retry runs only the stages that did not commit, and fills their tables again', async () => {
  const server = await testServer();
  const api = await fakeApi([respond(400, 'Not yet'), {}]);
  await server.publish('two', {
    blocks: {
      row,
      save: append('row'),
      again: {
        type: 'map',
        after: ['save'],
        with: { fields: { n: 'n', saved: '$after.save.records' } },
      },
      found: { type: 'lookup', from: { in: 'again', table: 'row' }, with: { key: 'n', as: 'row' } },
      tell: {
        type: 'http.request',
        from: 'found',
        with: { method: 'POST', url: api.url, body: '{{ $ }}', idempotencyKey: true },
      },
    },
  });
  const first = await start(server, 'two', { record: { n: 7 } });
  expect((await server.ended(first)).status).toBe('failed');

  for (let times = 0; times < 2; times++) {
    const retry = await server.call('POST', `/api/runs/${first}/retry`, {});
    if (retry.status < 300) expect((await server.ended(retry.body.id)).status).toBe('succeeded');
  }
  expect(written(server)).toBe('n\n7\n');
  const sent = api.requests.map(({ body, headers }) => [body, headers['idempotency-key']]);
  expect(sent).toEqual([['{"n":7,"saved":1,"row":{"n":7}}', expect.any(String)], sent[0]]);
});

test('a stage that a later run made good is not repeated by a retry', async () => {
  const server = await testServer();
  const api = await fakeApi([respond(400, 'Not yet'), {}]);
  const tell = { type: 'http.request', after: ['save'], with: { method: 'POST', url: api.url } };
  await server.publish('two', { blocks: { row, save: append('row'), tell } });
  const first = await start(server, 'two', { record: { n: 1 } });
  await server.ended(first);
  await server.ended(await start(server, 'two', { record: { n: 1 } }));
  expect(api.requests).toHaveLength(3);

  const retry = await server.call('POST', `/api/runs/${first}/retry`, {});
  expect((await server.ended(retry.body.id)).status).toBe('succeeded');
  expect([api.requests.length, written(server)]).toEqual([3, 'n\n1\n1\n']);
});

test('a log keeps the first thousand lines of each block', async () => {
  const server = await testServer();
  await server.publish('chatty', {
    blocks: {
      many: { type: 'loop', with: { count: 5000 } },
      each: { type: 'log', from: 'many.each', with: { message: 'No. {{ $index }}' } },
      done: { type: 'log', from: 'many', with: { message: 'Done' } },
    },
  });
  const { id } = await server.ended(await start(server, 'chatty'));
  const lines = await server.services.store.database
    .selectFrom('run_logs')
    .select('message')
    .where('run_id', '=', id)
    .orderBy('line')
    .execute();
  expect(lines.slice(999).map(({ message }) => message)).toEqual([
    'No. 999',
    expect.stringContaining('more than 1000 lines'),
    'Done',
  ]);
});
