import { expect, test, vi } from 'vitest';
import { FakeClock } from '../test-clock.ts';
import { type TestSettings, testServer } from '../test-server.ts';
import { RefusalHistory } from './refusal-history.ts';
import { hookedFlow, post } from './test-door.ts';

const NOON = '2026-03-01T12:00:00.000Z';
const MINUTE = 60_000;

async function guarded(settings: TestSettings = {}) {
  const clock = new FakeClock(NOON);
  const server = await testServer({ clock, ...settings });
  for (const id of ['shop', 'blog']) await server.publish(id, hookedFlow({ order: {} }));
  return {
    ...server,
    clock,
    knock: (flow: string, method?: string) => post(`${server.url}/hooks/${flow}`, { method }),
    listed: async (path = '/api/refusals') => (await server.call('GET', path)).body.refusals,
    stored: () =>
      server.services.store.database.selectFrom('webhook_refusals').selectAll().execute(),
  };
}

test('refusals are counted by flow, reason and minute, newest first', async () => {
  const { knock, listed, clock, services } = await guarded();
  const onRefusal = vi.fn();
  services.events.on('refusal', onRefusal);
  await knock('shop');
  await clock.advance(30_000);
  await knock('shop');
  await knock('unknown');
  await clock.advance(MINUTE);
  await knock('blog', 'PUT');

  const shop = { flow: 'shop', trigger: 'order', minute: NOON, status: 401 };
  const blog = expect.objectContaining({ flow: 'blog', status: 405, count: 1 });
  expect(await listed()).toEqual([blog, { ...shop, reason: 'no-credentials', count: 2 }]);
  expect(await listed('/api/flows/shop/refusals')).toMatchObject([shop]);
  expect(await listed('/api/refusals?limit=1')).toEqual([blog]);
  expect(await listed('/api/refusals?since=2026-03-01T12:01:00Z')).toEqual([blog]);
  expect(await listed('/api/refusals?until=2026-03-01T12:00:00Z')).toMatchObject([shop]);
  expect(onRefusal.mock.calls).toEqual([
    ['shop', 401],
    ['shop', 401],
    ['blog', 405],
  ]);
});

test('the newest of several flows are merged', async () => {
  const { knock, listed, clock, services } = await guarded();
  for (const flow of ['blog', 'shop', 'blog', 'shop']) {
    await knock(flow);
    await clock.advance(MINUTE);
  }
  const newest = await listed('/api/refusals?limit=3');
  const history = new RefusalHistory(services, 30);
  expect(await history.list({ limit: 3 }, ['shop', 'blog'])).toEqual(newest);
  expect(await history.list({ limit: 3 }, [])).toEqual([]);
});

test('they are written together a little later, and at a shutdown', async () => {
  const first = await guarded();
  for (let count = 0; count < 20; count++) await first.knock('shop');
  expect(await first.stored()).toEqual([]);
  await first.clock.advance(5000);
  await vi.waitFor(async () => expect(await first.stored()).toMatchObject([{ count: 20 }]));
  await first.knock('shop');
  await first.close();
  const second = await guarded({ home: first.settings.home });
  expect(await second.listed()).toMatchObject([{ count: 21 }]);
});

test('they go with age, and with their flow', async () => {
  const { knock, listed, clock, call } = await guarded({
    environment: { MILLRACE_REFUSAL_DAYS: '0.1' },
  });
  await knock('shop');
  await clock.advance(120 * MINUTE);
  await knock('blog');
  expect(await listed()).toHaveLength(2);
  await clock.advance(60 * MINUTE);
  await vi.waitFor(async () => expect(await listed()).toMatchObject([{ flow: 'blog' }]));
  await knock('blog');
  await call('DELETE', '/api/flows/blog');
  expect(await listed()).toEqual([]);
});
