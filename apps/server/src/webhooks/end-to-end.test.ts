import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { startSampleApi } from '@millrace/sample-api';
import { describe, expect, onTestFinished, test } from 'vitest';
import { testServer } from '../test-server.ts';
import { hookedFlow, JSON_TYPE, originOf, post } from './test-door.ts';

const OPEN = { auth: 'none' };
const RESPOND = { type: 'respond', with: { body: '{{ body }}' } };
const APPEND = { type: 'file.write', with: { path: 'calls.jsonl', mode: 'append' } };

async function serving(trigger: object, more: object = {}) {
  const server = await testServer();
  await server.publish('shop', hookedFlow({ order: trigger }, more));
  const hook = `${server.url}/hooks/shop`;
  const linesOf = (path: string) =>
    readFileSync(join(server.settings.files, path), 'utf8').trimEnd().split('\n');
  return {
    ...server,
    hook,
    linesOf,
    send: (body: unknown) => post(hook, { headers: JSON_TYPE, body: JSON.stringify(body) }),
    runCount: async () => (await server.call('GET', '/api/runs?flow=shop')).body.total,
  };
}

test('a signed body of the bytes FF 00 80 is taken, but not if changed or old', async () => {
  const { hook, call, ended, runCount } = await serving({ auth: 'stripe' });
  const { secret } = (await call('POST', '/api/flows/shop/webhooks/order/secret/reveal')).body;
  const bytes = Buffer.from([0xff, 0x00, 0x80]);
  function send(body: Buffer, age = 0) {
    const time = Math.floor(Date.now() / 1000) - age;
    const signature = createHmac('sha256', secret).update(`${time}.`).update(bytes).digest('hex');
    return post(hook, { headers: { 'stripe-signature': `t=${time},v1=${signature}` }, body });
  }
  const accepted = await send(bytes);
  expect(accepted.status).toBe(202);
  expect((await ended(accepted.body.runId)).record.body.base64).toBe('/wCA');
  expect((await send(Buffer.from([0xff, 0x00, 0x81]))).status).toBe(401);
  expect((await send(bytes, 600)).status).toBe(401);
  expect(await runCount()).toBe(1);

  const audit = await call('GET', '/api/audit');
  expect(audit.text).toContain('webhook.reveal-secret');
  expect(audit.text).not.toContain(secret);
});

test.each([
  ['only answers', { reply: RESPOND }],
  ['also writes a file', { reply: RESPOND, save: APPEND }],
])('a flow that %s runs once for an event, after three republishes', async (_name, blocks) => {
  const trigger = { ...OPEN, eventId: 'body.id' };
  const { publish, send, runCount } = await serving(trigger, { blocks });
  for (const name of ['a', 'b', 'c']) {
    await publish('shop', hookedFlow({ order: trigger }, { blocks, name }));
  }
  const first = await send({ id: 7, attempt: 1 });
  expect(first).toMatchObject({ status: 200, body: { id: 7, attempt: 1 } });
  expect(await runCount()).toBe(1);

  const again = await send({ id: '7', attempt: 2 });
  expect(again).toMatchObject({ status: 200, text: first.text });
  expect(again.headers['x-millrace-run']).toBe(first.headers['x-millrace-run']);
  expect(await runCount()).toBe(1);
});

test('a multipart post that got a 2xx is a stored run with its fields and file', async () => {
  const { hook, call } = await serving(OPEN);
  const form = new FormData();
  form.append('note', 'héllo');
  form.append('scan', new Blob([Buffer.from([0xff, 0x00, 0x80])], { type: 'image/png' }), 'é.png');
  const response = await fetch(hook, { method: 'POST', body: form });
  expect(response.status).toBe(202);
  const run = await call('GET', `/api/runs/${response.headers.get('x-millrace-run')}`);
  expect(run.body.record.body).toEqual({
    note: 'héllo',
    scan: { name: 'é.png', mediaType: 'image/png', size: 3, base64: '/wCA' },
  });
});

describe('a caller that waits for `respond`', () => {
  const patient = { ...OPEN, replySeconds: 300 };

  function expectFailure({ status, body, headers, text }: Awaited<ReturnType<typeof post>>) {
    expect(status).toBe(500);
    expect(body).toEqual({ error: expect.any(String), runId: headers['x-millrace-run'] });
    expect(text).not.toMatch(/internal-detail|\.jsonl/);
  }

  test('gets 500 if the flow fails', async () => {
    const broken = { type: 'map', with: { fields: { a: '$error("internal-detail")' } } };
    const blocks = { broken, reply: { ...RESPOND, from: 'broken' } };
    expectFailure(await (await serving(patient, { blocks })).send({}));
  });

  test('gets 500 if the commit fails after `respond` has its record', async () => {
    // Asked in the middle of the stage, it puts a folder where the commit is to put the file.
    const spoiler = createServer((_request, response) => {
      mkdirSync(join(settings.files, 'internal-detail.jsonl', 'inner'), { recursive: true });
      response.end();
    });
    await once(spoiler.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => spoiler.close().closeAllConnections());
    const blocks = {
      start: { type: 'map', with: { fields: { body: 'body' } } },
      reply: { ...RESPOND, from: 'start' },
      save: { type: 'file.write', from: 'start', with: { path: 'internal-detail.jsonl' } },
      spoil: { type: 'http.request', from: 'start', with: { url: originOf(spoiler) } },
    };
    const { send, settings, ended } = await serving(patient, { blocks });
    const reply = await send({});
    expectFailure(reply);
    const { report } = await ended(reply.body.runId);
    expect(report.blocks).toMatchObject({ reply: { in: 1 }, save: { in: 1 }, spoil: { out: 1 } });
  });

  test('gets 200 if no record reaches it', async () => {
    const gate = { type: 'condition', with: { test: 'body.wanted' } };
    const blocks = { gate, reply: { ...RESPOND, from: 'gate.yes' } };
    const { status, body, headers } = await (await serving(patient, { blocks })).send({});
    expect(status).toBe(200);
    expect(body).toEqual({ runId: headers['x-millrace-run'], status: 'succeeded' });
  });
});

test('a webhook starts a full sync, with inputs by formula', async () => {
  const api = await startSampleApi({ rows: 25 });
  onTestFinished(() => api.close());
  const companies = {
    type: 'http.list',
    with: {
      url: `${api.url}/companies`,
      query: { updatedSince: '{{ $pointer }}' },
      records: 'results',
      paging: { type: 'cursor', next: 'paging.next', param: 'after' },
      incremental: { field: 'updatedAt' },
    },
  };
  const save = {
    type: 'file.write',
    from: 'companies',
    with: { path: '{{ $input.name }}.jsonl', mode: 'merge', key: 'id' },
  };
  const { send, ended, linesOf } = await serving(
    { ...OPEN, mode: 'full', inputs: { name: '$lowercase(body.name)' } },
    { inputs: { name: { type: 'string' } }, blocks: { companies, save } },
  );
  const replies = await Promise.all([send({ name: 'North' }), send({ name: 'NORTH' })]);
  for (const { status, body } of replies) {
    expect(status).toBe(202);
    expect(await ended(body.runId)).toMatchObject({
      status: 'succeeded',
      mode: 'full',
      inputs: { name: 'north' },
      report: { blocks: { save: { in: 25 } } },
    });
  }
  expect(linesOf('north.jsonl')).toHaveLength(25);
});

test('a batch is one run with a record for each call, and cannot respond', async () => {
  const trigger = { ...OPEN, batch: { count: 3, seconds: 600 } };
  const { send, ended, linesOf, publish } = await serving(trigger, { blocks: { save: APPEND } });
  const runIds = [];
  for (const body of [1, 2, 3]) runIds.push((await send(body)).body.runId);
  expect(new Set(runIds).size).toBe(1);
  await ended(runIds[0]);
  expect(linesOf('calls.jsonl').map((line) => JSON.parse(line).body)).toEqual([1, 2, 3]);

  const responding = hookedFlow({ order: trigger }, { blocks: { reply: RESPOND } });
  await expect(publish('shop', responding)).rejects.toThrow('no one to answer');
});

test('calls over the size or the queue limit start nothing, and show in history', async () => {
  const blocks = { pause: { type: 'wait', with: { seconds: 600 } } };
  const { send, call, runCount } = await serving(
    { ...OPEN, bodyMegabytes: 1, queueLimit: 2 },
    { blocks, concurrency: 1 },
  );
  expect((await send('x'.repeat(2 ** 20))).status).toBe(413);
  const statuses = [];
  for (let count = 0; count < 5; count++) statuses.push((await send(count)).status);
  // Whether the first has left the queue by then is a matter of timing.
  expect(statuses.slice(0, 2)).toEqual([202, 202]);
  expect(statuses).toContain(429);
  expect(await runCount()).toBe(statuses.filter((status) => status === 202).length);

  const { refusals } = (await call('GET', '/api/flows/shop/refusals')).body;
  expect(refusals).toContainEqual(expect.objectContaining({ status: 413, reason: 'too-large' }));
  expect(refusals).toContainEqual(expect.objectContaining({ status: 429, reason: 'queue-full' }));
});
