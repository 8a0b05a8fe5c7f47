import { expect, test } from 'vitest';
import { FakeClock } from '../test-clock.ts';
import { testServer } from '../test-server.ts';
import { browserAfter, PASSWORD, signedInAs, tokenIn } from './test-users.ts';
import { DAY, MINUTE } from './times.ts';

const fakeClock = () => new FakeClock('2026-01-01T00:00:00Z');
const signIn = (server, username, password = PASSWORD, headers = {}) =>
  server.call('POST', '/api/session', { username, password }, headers);
const setUp = (server, fields) => {
  const token = tokenIn(server.services.access.setupLink()) ?? '';
  const body = { token, username: 'Ada', password: PASSWORD, ...fields };
  return server.call('POST', '/api/setup', body, {});
};
const statusOf = async (browser) => (await browser.call('GET', '/api/session')).status;

test('the setup link creates one owner, who outlasts a restart', async () => {
  const server = await testServer();
  expect(server.services.access.setupLink()).toMatch(/^http:\/\/127.0.0.1:\d+\/setup#token=.{43}$/);
  expect((await setUp(server, { token: 'wrong' })).status).toBe(403);
  expect((await setUp(server, { password: 'short' })).body.error).toContain('12 characters');

  const replies = await Promise.all([setUp(server), setUp(server, { username: 'bob' })]);
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
  const made = replies.find(({ status }) => status === 201);
  expect(made.body).toMatchObject({ role: 'admin', isOwner: true });
  expect(await statusOf(browserAfter(server, made))).toBe(200);
  expect(server.services.access.setupLink()).toBeUndefined();

  await server.close();
  const again = await testServer({ home: server.settings.home });
  expect(again.services.access.setupLink()).toBeUndefined();
  expect((await setUp(again)).status).toBe(409);
  expect((await signIn(again, made.body.username.toUpperCase())).status).toBe(200);
});

test('the cookie is hidden from scripts, and is secure behind https', async () => {
  const plain = (await setUp(await testServer())).headers.get('set-cookie');
  expect(plain).toMatch(/HttpOnly; SameSite=Lax$/);
  const { headers } = await setUp(await testServer({ publicUrl: 'https://millrace.test' }));
  expect(headers.get('set-cookie')).toMatch(/^__Host-millrace=.*HttpOnly; Secure; SameSite=Lax$/);
  expect(headers.get('strict-transport-security')).toBe('max-age=31536000');
});

test('the store holds no password, session, link or token as it was given', async () => {
  const server = await testServer();
  const admin = await signedInAs(server, 'admin');
  const { token } = (await admin.call('POST', '/api/tokens', { name: 'ci' })).body;
  const { link } = (await admin.call('POST', '/api/users', { username: 'b', role: 'viewer' })).body;
  for (const table of ['users', 'sessions', 'password_links', 'api_tokens', 'audit_log']) {
    const rows = await server.services.store.database.selectFrom(table).selectAll().execute();
    expect(rows).not.toEqual([]);
    for (const secret of [PASSWORD, token, tokenIn(link), admin.headers.cookie.split('=')[1]]) {
      expect(JSON.stringify(rows)).not.toContain(secret);
    }
  }
});

test('unknown, invited and disabled users get the same refusal as a wrong password', async () => {
  const server = await testServer();
  await setUp(server);
  await signedInAs(server, 'viewer', 'disabled');
  await server.call('PATCH', '/api/users/disabled', { isDisabled: true });
  await server.call('POST', '/api/users', { username: 'invited', role: 'viewer' });
  const wrong = await signIn(server, 'ada', 'wrong');
  expect(wrong.status).toBe(401);
  for (const name of ['nobody', 'invited', 'disabled']) {
    expect(await signIn(server, name)).toMatchObject({ status: 401, text: wrong.text });
  }
  const { entries } = (await server.call('GET', '/api/audit?action=session.refuse')).body;
  expect(entries.map(({ actor }) => actor)).toEqual(['disabled', 'invited', 'stranger', 'ada']);
});

test('wrong passwords lock an account for a while, even when sent together', async () => {
  const clock = fakeClock();
  const server = await testServer({ clock });
  await setUp(server);
  const guesses = await Promise.all(Array.from({ length: 13 }, () => signIn(server, 'ada', 'no')));
  expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);
  const locked = await signIn(server, 'ada');
  expect([locked.status, locked.headers.get('retry-after')]).toEqual([429, '900']);
  await clock.advance(15 * MINUTE);
  expect((await signIn(server, 'ada')).status).toBe(200);
});

test("a stranger's guesses do not lock out a browser that has signed in before", async () => {
  const server = await testServer();
  const markIn = ({ headers }: { headers: Headers }) => headers.getSetCookie()[1]?.split(';')[0];
  const own = markIn(await setUp(server));
  const invited = await server.call('POST', '/api/users', { username: 'bob', role: 'viewer' });
  const accepting = { token: tokenIn(invited.body.link), password: PASSWORD };
  const anothers = markIn(await server.call('POST', '/api/password-link/use', accepting, {}));
  await Promise.all(Array.from({ length: 10 }, () => signIn(server, 'ada', 'no')));

  const statuses = [];
  for (const cookie of [anothers, own?.replace('=', '=x'), own]) {
    const body = { username: 'ada', password: PASSWORD };
    statuses.push((await server.call('POST', '/api/session', body, { cookie })).status);
  }
  expect(statuses).toEqual([429, 429, 200]);
});

test('a session ends at sign-out, and after 14 days', async () => {
  const clock = fakeClock();
  const server = await testServer({ clock });
  const first = browserAfter(server, await setUp(server));
  const second = browserAfter(server, await signIn(server, 'ada'));
  expect((await first.call('DELETE', '/api/session')).headers.get('set-cookie')).toContain('1970');
  await clock.advance(14 * DAY - 1);
  expect([await statusOf(first), await statusOf(second)]).toEqual([401, 200]);
  await clock.advance(1);
  expect(await statusOf(second)).toBe(401);
});

test('a change of password needs the old one, and ends every earlier session', async () => {
  const server = await testServer();
  const here = browserAfter(server, await setUp(server));
  const elsewhere = browserAfter(server, await signIn(server, 'ada'));
  const change = (current) =>
    here.call('PUT', '/api/session/password', { current, password: 'caf\u00e9 au lait, please' });
  expect((await change('wrong')).status).toBe(400);
  const renewed = browserAfter(server, await change(PASSWORD));
  expect(await Promise.all([here, elsewhere, renewed].map(statusOf))).toEqual([401, 401, 200]);
  expect((await signIn(server, 'ada')).status).toBe(401);
  expect((await signIn(server, 'ada', 'cafe\u0301 au lait, please')).status).toBe(200);
});

test.each([
  [undefined, '127.0.0.1'],
  ['loopback', '192.0.2.7'],
])('with MILLRACE_TRUST_PROXY=%s the address is %s', async (trusted, address) => {
  const server = await testServer({ environment: { MILLRACE_TRUST_PROXY: trusted } });
  await signIn(server, 'ada', 'wrong', { 'x-forwarded-for': '192.0.2.7' });
  expect((await server.call('GET', '/api/audit')).body.entries).toMatchObject([{ address }]);
});
