import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { FakeClock } from '../test-clock.ts';
import { testStudio } from './test-studio.ts';

const json = { 'content-type': 'application/json' };
const hooked = (settings: object) => ({
  version: 1,
  triggers: { hook: { type: 'webhook', ...settings }, tick: { type: 'schedule', every: '1h' } },
  blocks: { answer: { type: 'respond' } },
});

async function capturing(server: Awaited<ReturnType<typeof testStudio>>, trigger = 'hook') {
  const { body } = await server.call('POST', '/api/flows/job/captures', { trigger });
  return { ...body, look: () => server.call('GET', `/api/flows/job/captures/${body.id}`) };
}

test("a draft's one-time address takes one call as its webhook would, and runs nothing", async () => {
  const server = await testStudio();
  await server.saveDraft(hooked({ bodyMegabytes: 0.001 }));
  const { id, url, look } = await capturing(server);
  const send = (body: string | Buffer, headers = {}) =>
    fetch(`${url}?page=2&secret=hush`, { method: 'POST', body, headers: { ...json, ...headers } });

  expect((await fetch(url)).status).toBe(405);
  expect((await send('{ not JSON')).status).toBe(400);
  expect((await send(`"${'x'.repeat(2000)}"`)).status).toBe(413);
  expect((await look()).body).toEqual({ record: null });

  const credentials = {
    authorization: 'Bearer hush',
    cookie: 'a=hush',
    'content-encoding': 'gzip',
  };
  expect((await send(gzipSync('{"id":12345678901234567890}'), credentials)).status).toBe(200);
  expect((await send('{"second":true}')).status).toBe(404);
  const { body, text } = await look();
  expect(body.record).toMatchObject({ headers: json, query: { page: '2' }, method: 'POST' });
  expect(text).toContain('"body":{"id":12345678901234567890}');
  expect(text).not.toContain('hush');
  expect((await server.call('GET', '/api/runs')).body.total).toBe(0);

  expect((await server.call('GET', `/api/flows/other/captures/${id}`)).status).toBe(404);
  expect((await capturing(server, 'tick')).error).toBe('The trigger "tick" is not a webhook.');
});

test('a call to the published webhook is captured, and still runs', async () => {
  const server = await testStudio();
  await server.publish('job', hooked({ auth: 'none' }));
  const [wanted, other] = [await capturing(server), await capturing(server, 'unsaved')];
  for (const n of [1, 2]) {
    const reply = await server.call('POST', '/hooks/job/hook', { n }, {});
    expect(reply.body.body).toEqual({ n });
  }
  expect((await wanted.look()).body.record.body).toEqual({ n: 1 });
  expect((await other.look()).body.record).toBeNull();
});

test('a capture expires', async () => {
  const clock = new FakeClock('2026-03-01T00:00:00Z');
  const { url, expiresAt, look } = await capturing(await testStudio({ clock }));
  expect(expiresAt).toBe('2026-03-01T00:10:00.000Z');
  await clock.advance(600_000);
  expect((await fetch(url, { method: 'POST' })).status).toBe(404);
  expect((await look()).status).toBe(404);
});
