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

/** A search for text that nearly matches everywhere is one call, which no limit can interrupt. */
const RUNAWAYS = {
  'never ends a call': [
    `$contains($pad('', 2000000, 'a'), $pad($pad('b', 500000, 'a'), -1000000, 'a'))`,
    /was stuck for 3 seconds/,
    1,
  ],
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

test('flows take turns at a full pool', async () => {
  const server = await testServer({ workers: 1 });
  const held: ServerResponse[] = [];
  const api = await fakeApi(() => (response) => void held.push(response));
  for (const flow of ['busy', 'quiet']) {
    const ask = { type: 'http.request', with: { url: `${api.url}/${flow}` } };
    await server.publish(flow, { concurrency: 100, blocks: { ask } });
  }
  for (let count = 0; count < 36; count++) await start(server, 'busy');
  await eventually(() => expect(held).toHaveLength(32));
  await start(server, 'quiet');

  for (const [at, response] of held.slice(0, 2).entries()) {
    respond(200, {})(response);
    await eventually(() => expect(held).toHaveLength(33 + at));
  }
  expect(held.slice(32).map(({ req }) => req.url)).toEqual(['/busy', '/quiet']);
});

test('a run that goes on alone keeps no other flow waiting', async () => {
  const server = await testServer({ workers: 1 });
  const api = await gate();
  const [value] = RUNAWAYS['never ends a call'];
  const limits = { formulaSeconds: 1 };
  await server.publish('long', { limits, blocks: { ask: api.block } });
  await server.publish('bad', { limits, blocks: { spin: { type: 'map', with: { value } } } });
  await server.publish('other', { blocks: { row } });
  await start(server, 'long');
  await eventually(() => expect(api.requests).toHaveLength(1));
  await start(server, 'bad');
  await eventually(() => expect(api.requests).toHaveLength(2));

  expect((await server.ended(await start(server, 'other'))).status).toBe('succeeded');
});

/** A server whose flow "slow" has out.csv until `open`. */
async function withOutputInUse() {
  const server = await testServer();
  const api = await gate();
  await server.publish('slow', {
    blocks: { row, save: append('row'), ask: { ...api.block, from: 'row' } },
  });
  await start(server, 'slow', { record: { n: 1 } });
  await eventually(() => expect(api.requests).toHaveLength(1));
  const wasPutBack = (flow: string) => {
    const statuses: string[] = [];
    server.services.events.on('run', (run) => run.flow === flow && statuses.push(run.status));
    return eventually(() => expect(statuses.slice(0, 3)).toEqual(['queued', 'running', 'queued']));
  };
  return { server, open: api.open, wasPutBack };
}

test('a run whose output another flow has waits for it', async () => {
  const { server, open, wasPutBack } = await withOutputInUse();
  await server.publish('quick', { blocks: { row, save: append('row') } });
  const waiting = wasPutBack('quick');
  const quick = await start(server, 'quick', { record: { n: 2 } });
  await waiting;
  open();
  expect((await server.ended(quick)).status).toBe('succeeded');
  expect(written(server)).toBe('n\n1\n2\n');
});

test('runs of one job follow each other without waiting for a sweep', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const server = await testServer().finally(() => vi.useRealTimers());
  const api = await gate();
  await server.publish('two', {
    blocks: { ask: api.block, done: { type: 'log', after: ['ask'] } },
  });
  const statuses: string[] = [];
  server.services.events.on('run', ({ status }) => statuses.push(status));
  const ids = [await start(server, 'two'), await start(server, 'two')];
  await eventually(() => expect(statuses.filter((status) => status === 'queued')).toHaveLength(3));
  api.open();
  for (const id of ids) expect((await server.ended(id)).status).toBe('succeeded');
});

test('a caller is not told of a failure while the run waits for its output', async () => {
  const { server, open, wasPutBack } = await withOutputInUse();
  await server.publish('answers', {
    triggers: { call: { type: 'webhook', auth: 'none' } },
    blocks: {
      row: { type: 'map', with: { fields: { n: 'body.n' } } },
      save: append('row'),
      reply: { type: 'respond', from: 'row' },
      done: { type: 'log', after: ['save'] },
    },
  });
  const waiting = wasPutBack('answers');
  const answer = server.call('POST', '/hooks/answers', { n: 2 }, {});
  await waiting;
  open();
  expect(await answer).toMatchObject({ status: 200, body: { n: 2 } });
});

test('a stage that failed is not tried over and over while another waits for its output', async () => {
  const { server } = await withOutputInUse();
  const api = await fakeApi(() => respond(400, 'No'));
  const tell = { type: 'http.request', with: { method: 'POST', url: api.url } };
  await server.publish('both', { blocks: { row, save: append('row'), tell } });
  expect((await server.ended(await start(server, 'both'))).status).toBe('failed');
  expect(api.requests).toHaveLength(1);
});

test('deleting a flow cancels its queue, with other work done meanwhile', async () => {
  const server = await testServer();
  const api = await gate();
  const triggers = { call: { type: 'webhook', auth: 'none' } };
  await server.publish('asks', { triggers, concurrency: 1, blocks: { ask: api.block } });
  await Promise.all(Array.from({ length: 251 }, () => server.call('POST', '/hooks/asks', {}, {})));
  await eventually(() => expect(api.requests).toHaveLength(1));

  let cancelled = 0;
  const afterOneTurn = new Promise((resolve) => {
    server.services.events.on('run', ({ status }) => {
      if (status === 'cancelled' && ++cancelled === 1) setImmediate(() => resolve(cancelled));
    });
  });
  await server.call('DELETE', '/api/flows/asks');
  expect([await afterOneTurn, cancelled]).toEqual([100, 250]);
});

test('a run that comes back to the queue of a deleted flow does not start again', async () => {
  const first = await testServer();
  const api = await gate();
  await first.publish('asks', { blocks: { ask: api.block } });
  const id = await start(first, 'asks');
  await eventually(() => expect(api.requests).toHaveLength(1));
  await first.call('DELETE', '/api/flows/asks');
  await first.close();
  api.open();

  const { home, files } = first.settings;
  const run = await (await testServer({ home, files })).ended(id);
  expect([run.error, api.requests.length]).toEqual([expect.stringContaining('deleted'), 1]);
});

test.each([
  { edit: 'renames its blocks', blocks: { line: row, store: append('line') } },
  { edit: 'renames its output', blocks: { row, store: append('row') } },
  { edit: 'adds an output', blocks: { row, save: append('row'), copy: append('row', 'b.csv') } },
])('a retry stops at an edit of a committed stage that $edit', async ({ blocks }) => {
  const server = await testServer();
  const api = await fakeApi([respond(400, 'Not yet'), {}]);
  const tell = { type: 'http.request', with: { url: api.url } };
  await server.publish('two', { blocks: { row, save: append('row'), tell } });
  const { id } = await server.ended(await start(server, 'two', { record: { n: 1 } }));
  const retry = async () =>
    server.ended((await server.call('POST', `/api/runs/${id}/retry`, {})).body.id);

  await server.publish('two', { blocks: { ...blocks, tell } });
  expect((await retry()).error).toMatch(/An earlier try committed/);
  await server.publish('two', { blocks: { row, save: append('row'), mended: tell } });
  expect((await retry()).status).toBe('succeeded');
  expect([written(server), api.requests.length]).toEqual(['n\n1\n', 2]);
});

test('a retry finishes its pending commit, though the flow has gained an input', async () => {
  const server = await testServer();
  const api = await gate();
  const blocks = { row, save: append('row'), ask: { ...api.block, from: 'row' } };
  await server.publish('one', { blocks });
  const id = await start(server, 'one', { record: { n: 1 } });
  await eventually(() => expect(api.requests).toHaveLength(1));
  const { schema } = server.services.store.database;
  await schema.alterTable('block_state').renameTo('out_of_reach').execute();
  api.open();
  expect((await server.ended(id)).error).toContain('the commit is not recorded');

  await schema.alterTable('out_of_reach').renameTo('block_state').execute();
  await server.publish('one', { inputs: { region: { type: 'string', default: 'eu' } }, blocks });
  await server.ended((await server.call('POST', `/api/runs/${id}/retry`, {})).body.id);
  expect([written(server), api.requests.length]).toEqual(['n\n1\n', 1]);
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
