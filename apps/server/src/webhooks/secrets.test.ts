import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { FakeClock } from '../test-clock.ts';
import { type TestSettings, testServer } from '../test-server.ts';
import { hookedFlow, JSON_TYPE, post } from './test-door.ts';

const SECRET_PATH = '/api/flows/shop/webhooks/order/secret';
const FLOW = hookedFlow({ order: {}, app: { auth: 'standard', disabled: true } });

async function shop(settings: TestSettings = {}) {
  const clock = new FakeClock('2026-03-01T12:00:00Z');
  const server = await testServer({ clock, ...settings });
  await server.publish('shop', FLOW);
  return {
    ...server,
    clock,
    reveal: async () => (await server.call('POST', `${SECRET_PATH}/reveal`)).body.secret,
    renew: async (body = {}) =>
      (await server.call('POST', `${SECRET_PATH}/renew`, body)).body.secret,
    /** A broken body gets 400 once it is past the check, and starts no run. */
    async works(secret: string) {
      const headers = { ...JSON_TYPE, authorization: `Bearer ${secret}` };
      const { status } = await post(`${server.url}/hooks/shop`, { headers, body: '{' });
      expect([400, 401]).toContain(status);
      return status === 400;
    },
  };
}

test("lists a flow's webhooks, without their secrets", async () => {
  const { call, url, reveal } = await shop();
  await reveal();
  expect((await call('GET', '/api/flows/shop/webhooks')).body.webhooks).toEqual([
    {
      trigger: 'order',
      url: `${url}/hooks/shop/order`,
      shortUrl: `${url}/hooks/shop`,
      auth: 'secret',
      methods: ['POST'],
      active: true,
      secret: { changedAt: '2026-03-01T12:00:00.000Z', oldWorksUntil: null },
    },
    expect.objectContaining({ url: `${url}/hooks/shop/app`, active: false, secret: null }),
  ]);
  expect((await call('GET', '/api/flows/other/webhooks')).status).toBe(404);
  const slip = await call('POST', '/api/flows/shop/webhooks/ordre/secret/reveal');
  expect(slip).toMatchObject({ status: 404, text: expect.stringContaining('Did you mean') });
});

test('a secret is made once, stored sealed, and outlasts versions and restarts', async () => {
  const first = await shop();
  expect(await first.works('a guess')).toBe(false);
  const [secret, again] = await Promise.all([first.reveal(), first.reveal()]);
  expect(again).toBe(secret);
  expect(await first.works(secret)).toBe(true);

  const { database } = first.services.store;
  const rows = await database.selectFrom('webhook_secrets').selectAll().execute();
  expect(JSON.stringify(rows)).not.toContain(secret.slice(6));
  await first.publish('shop', { ...FLOW, name: 'Changed' });
  await first.close();
  expect(await (await shop({ home: first.settings.home })).works(secret)).toBe(true);
});

test('a new flow does not inherit the secret of a deleted one', async () => {
  const { call, publish, reveal, works } = await shop();
  const secret = await reveal();
  expect(await works(secret)).toBe(true);
  await call('DELETE', '/api/flows/shop');
  await publish('shop', FLOW);
  expect(await works(secret)).toBe(false);
  expect(await reveal()).not.toBe(secret);
});

test('renewing ends the old secret at once, or after the minutes given', async () => {
  const { reveal, renew, works, clock } = await shop();
  const first = await reveal();
  const second = await renew({ keepOldMinutes: 10 });
  expect([await works(first), await works(second)]).toEqual([true, true]);
  await clock.advance(10 * 60_000);
  expect([await works(first), await works(second)]).toEqual([false, true]);
  const third = await renew();
  expect([await works(second), await works(third)]).toEqual([false, true]);
});

test("a sender's secret can be set, unless it is short or its scheme cannot use it", async () => {
  const { call, works } = await shop();
  const secret = 'issued by the sender';
  expect((await call('PUT', SECRET_PATH, { secret: `${secret}\n` })).status).toBe(204);
  expect(await works(secret)).toBe(true);
  expect((await call('PUT', SECRET_PATH, { secret: 'short' })).status).toBe(400);

  const standardPath = '/api/flows/shop/webhooks/app/secret';
  expect((await call('PUT', standardPath, { secret })).body.error).toContain('base64');
  const inBase64 = `whsec_${randomBytes(24).toString('base64')}`;
  expect((await call('PUT', standardPath, { secret: inBase64 })).status).toBe(204);
});

test('a secret that cannot be opened admits no one, and can be renewed', async () => {
  const first = await shop();
  const secret = await first.reveal();
  const { database } = first.services.store;
  await database.updateTable('webhook_secrets').set({ sealed: 'v1:AAAA' }).execute();
  await first.close();

  const second = await shop({ home: first.settings.home });
  expect((await post(`${second.url}/hooks/shop?secret=${secret}`)).status).toBe(503);
  expect((await second.call('POST', `${SECRET_PATH}/reveal`)).body.error).toContain('renew');
  expect(await second.works(await second.renew({ keepOldMinutes: 5 }))).toBe(true);
});
