import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fakeApi, respond } from '@millrace/kit/fake-api';
import { startSampleApi } from '@millrace/sample-api';
import { expect, onTestFinished, test } from 'vitest';
import { FakeClock } from '../test-clock.ts';
import { testServer } from '../test-server.ts';

const hook = (settings = {}) => ({
  call: { type: 'webhook', auth: 'none', eventId: 'body.event', ...settings },
});
const reply = (from: string) => ({ type: 'respond', from });
const row = { type: 'map', with: { fields: { n: 'body.n' } } };
const save = { type: 'file.write', from: 'row', with: { path: 'out.csv', mode: 'append' } };

async function serving(document: object, clock?: FakeClock) {
  const server = await testServer({ clock });
  await server.publish('calls', document);
  const post = (body: object) => server.call('POST', '/hooks/calls', body, {});
  const total = async () => (await server.call('GET', '/api/runs?flow=calls')).body.total;
  const written = () => readFileSync(join(server.settings.files, 'out.csv'), 'utf8');
  return { ...server, post, total, written };
}

test('a direct call is in history with its report, and one that fails has its cause', async () => {
  const doubled = { type: 'map', with: { fields: { n: 'body.n * 2', run: '$run.id' } } };
  const server = await serving({ triggers: hook(), blocks: { doubled, reply: reply('doubled') } });
  const [good, bad] = await Promise.all([server.post({ n: 2 }), server.post({ n: 'two' })]);
  expect(good.body).toEqual({ n: 4, run: good.headers.get('x-millrace-run') });
  expect(await server.ended(good.body.run)).toMatchObject({
    status: 'succeeded',
    report: {
      blocks: {
        doubled: { in: 1, samples: { in: [{ body: { n: 2 } }], out: [good.body] } },
        reply: { out: 1 },
      },
    },
  });
  expect([bad.status, bad.body.error]).toEqual([500, 'The flow failed.']);
  expect((await server.ended(bad.body.runId)).error).toMatch(/Block "doubled" failed/);
});

test.each([
  { kind: 'direct', more: {} },
  { kind: 'queued', more: { note: { type: 'log', from: 'made' } } },
])('repeats of an event get the first reply, also while it runs ($kind)', async ({ more }) => {
  const made = { type: 'map', with: { fields: { luck: '$random()' } } };
  const server = await serving({
    triggers: hook(),
    blocks: { made, reply: reply('made'), ...more },
  });
  const answers = await Promise.all([1, 2, 3, 4].map(() => server.post({ event: 'a' })));
  answers.push(await server.post({ event: 'a' }));
  expect(new Set(answers.map(({ status, text }) => `${status} ${text}`))).toEqual(
    new Set([`200 {"luck":${answers[0]?.body.luck}}`]),
  );
  expect(await server.total()).toBe(1);
});

test('a repeat of an event whose later stage failed gets its reply, and runs only that stage', async () => {
  const api = await fakeApi([respond(400, 'Not yet'), {}]);
  const tell = { type: 'http.request', after: ['save'], with: { url: api.url } };
  const server = await serving({
    triggers: hook(),
    blocks: { row, save, reply: reply('row'), tell },
  });
  const statuses = [];
  for (const n of [1, 2, 3]) {
    const answer = await server.post({ event: 'a', n });
    expect(answer.text).toBe('{"n":1}');
    statuses.push((await server.ended(answer.headers.get('x-millrace-run') ?? '')).status);
  }
  expect(statuses).toEqual(['failed', 'succeeded', 'succeeded']);
  expect([await server.total(), api.requests.length, server.written()]).toEqual([2, 2, 'n\n1\n']);
});

test('a direct call that is stuck fails alone', async () => {
  const found = {
    type: 'map',
    with: { value: `$contains(body.text, $pad($pad('b', 500000, 'a'), -1000000, 'a'))` },
  };
  const server = await serving({
    triggers: hook(),
    limits: { formulaSeconds: 1 },
    blocks: { found, reply: reply('found') },
  });
  const texts = ['aa', 'a'.repeat(2_000_000), 'b'];
  const answers = await Promise.all(texts.map((text) => server.post({ text })));
  expect(answers.map(({ status }) => status)).toEqual([200, 500, 200]);
  expect(await server.total()).toBe(3);
});

test('a batch runs once it is full, or once its first call has waited', async () => {
  const clock = new FakeClock(new Date().toISOString());
  const server = await serving(
    { triggers: hook({ batch: { count: 3, seconds: 60 } }), blocks: { row, save } },
    clock,
  );
  const ids: string[] = [];
  for (const n of [1, 2, 2, 3, 4, 5]) ids.push((await server.post({ event: n, n })).body.runId);
  const [full = '', open = ''] = new Set(ids);
  expect(ids).toEqual([full, full, full, full, open, open]);
  await server.ended(full);

  await clock.advance(59_000);
  expect((await server.post({ event: 4, n: 4 })).body.runId).toBe(open);
  expect(server.written()).toBe('n\n1\n2\n3\n');
  await clock.advance(1000);
  await server.ended(open);
  expect(server.written()).toBe('n\n1\n2\n3\n4\n5\n');
});

test('a sync is one job, whichever calls start it', async () => {
  const api = await startSampleApi({ rows: 3 });
  onTestFinished(() => api.close());
  const list = {
    url: `${api.url}/companies`,
    query: { updatedSince: '{{ $pointer }}' },
    records: 'results',
    incremental: { field: 'updatedAt' },
  };
  const server = await serving({
    triggers: hook({ mode: 'full' }),
    blocks: {
      row: { type: 'http.list', with: list },
      save: { ...save, with: { path: 'out.csv', mode: 'per-run' } },
    },
  });
  for (const n of [1, 2])
    expect((await server.ended((await server.post({ n })).body.runId)).status).toBe('succeeded');
  expect(readdirSync(server.settings.files)).toHaveLength(1);
});

test('the calls of a batch that ask a sync for the same thing share one read', async () => {
  const api = await fakeApi(() => [{ at: '2026-01-01T00:00:00Z' }]);
  const list = { url: `${api.url}/{{ body.account }}`, incremental: { field: 'at' } };
  const triggers = hook({ batch: { count: 3, seconds: 600 } });
  const server = await serving({
    triggers,
    blocks: { row: { type: 'http.list', with: list }, save },
  });
  const answers = await Promise.all(['a', 'b', 'a'].map((account) => server.post({ account })));
  await server.ended(answers[0]?.body.runId);
  expect(api.requests).toHaveLength(2);
  expect(server.written()).toBe(`at\n${'2026-01-01T00:00:00Z\n'.repeat(2)}`);

  const blocks = { first: row, row: { type: 'http.list', from: 'first', with: list }, save };
  await expect(server.publish('calls', { triggers, blocks })).rejects.toThrow(/for each call/);
});

test('an event is done once any retry of its run has succeeded', async () => {
  const api = await fakeApi([respond(400, 'No'), respond(400, 'No'), {}]);
  const tell = { type: 'http.request', with: { method: 'POST', url: api.url } };
  const server = await serving({ triggers: hook(), blocks: { tell } });
  const deliver = async () => server.ended((await server.post({ event: 'a' })).body.runId);
  const first = await deliver();
  await deliver();
  const retry = await server.call('POST', `/api/runs/${first.id}/retry`, {});
  await server.ended(retry.body.id);
  expect([(await deliver()).id, api.requests.length]).toEqual([retry.body.id, 3]);
});
