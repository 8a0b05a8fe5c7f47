import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN, testServer } from '../test-server.ts';
import { checkHost, checkOrigin } from './site.ts';
import { signedInAs } from './test-users.ts';

const site = { host: '0.0.0.0', publicUrl: 'https://millrace.test' };

async function statusOf(url, headers) {
  const [response] = await once(get(url, { headers }), 'response');
  return response.resume().statusCode;
}

test.each(['localhost:1', 'LOCALHOST', '127.0.0.1:1', '[::1]:1', '192.0.2.7', 'millrace.test'])(
  'the host %s is ours',
  (host) => expect(() => checkHost({ headers: { host } }, site)).not.toThrow(),
);

test.each(['other.test', 'localhost.other.test', '127.0.0.1.other.test', 'a b', undefined])(
  'the host %s is not',
  (host) => expect(() => checkHost({ headers: { host } }, site)).toThrow('does not answer'),
);

test.each([
  ['http://localhost:1', 'localhost:1', true],
  ['https://millrace.test', 'millrace.test', true],
  ['https://millrace.test', '127.0.0.1:1', true],
  ['http://millrace.test', 'millrace.test', false],
  ['http://localhost:2', 'localhost:1', false],
  ['https://sub.millrace.test', 'millrace.test', false],
  ['null', 'localhost:1', false],
])('a page at %s calling %s: %s', (origin, host, isAllowed) => {
  const check = () => checkOrigin({ method: 'POST', headers: { origin, host } }, site, true);
  if (isAllowed) expect(check).not.toThrow();
  else expect(check).toThrow('may not call');
});

test('another host name reaches only the probe, or the API with a token', async () => {
  const { url } = await testServer();
  const host = 'other.test';
  expect(await statusOf(`${url}/api/session`, { host })).toBe(403);
  expect(await statusOf(`${url}/sign-in`, { host })).toBe(403);
  expect(await statusOf(`${url}/healthz`, { host })).toBe(200);
  const bearing = (token) =>
    statusOf(`${url}/api/session`, { host, authorization: `Bearer ${token}` });
  expect([await bearing(ADMIN_TOKEN), await bearing('wrong')]).toEqual([200, 401]);
});

test('an upgrade with a cookie must come from our own page', async () => {
  const server = await testServer();
  const { cookie } = (await signedInAs(server, 'viewer')).headers;
  const headers = { cookie, host: new URL(server.url).host, upgrade: 'websocket' };
  const upgrade = (origin) =>
    server.services.access.identify({ method: 'GET', headers: { ...headers, origin } });
  expect((await upgrade(server.url)).role).toBe('viewer');
  await expect(upgrade('http://other.test')).rejects.toMatchObject({ status: 403 });
  await expect(upgrade(undefined)).rejects.toMatchObject({ status: 403 });
});

test("another site's page cannot sign in", async () => {
  const { call } = await testServer();
  const body = { username: 'ada', password: 'any' };
  expect((await call('POST', '/api/session', body, { origin: 'http://other.test' })).status).toBe(
    403,
  );
});
