import { expect, test } from 'vitest';
import { FakeClock } from '../test-clock.ts';
import { testServer } from '../test-server.ts';
import { callerWith, PASSWORD, signedInAs, tokenIn } from './test-users.ts';
import { DAY } from './times.ts';
import { listUsers, makeResetLink } from './user-commands.ts';

const use = async (server, link) => {
  const body = { token: tokenIn(link), password: 'another long password' };
  return (await server.call('POST', '/api/password-link/use', body, {})).status;
};
const invite = async (admin, username) =>
  (await admin.call('POST', '/api/users', { username, role: 'admin' })).body.link;
const roleOf = async (caller) => (await caller.call('GET', '/api/session')).body.role;

async function tokenOf(server, user, fields) {
  const { body } = await user.call('POST', '/api/tokens', { name: 'ci', ...fields });
  return { id: body.id, ...callerWith(server, { authorization: `Bearer ${body.token}` }) };
}

test('an invitation works once, for seven days', async () => {
  const clock = new FakeClock('2026-01-01T00:00:00Z');
  const server = await testServer({ clock });
  const [early, late] = [await invite(server, 'early'), await invite(server, 'late')];
  await clock.advance(7 * DAY - 1);
  expect((await Promise.all([use(server, early), use(server, early)])).sort()).toEqual([200, 403]);
  await clock.advance(1);
  expect(await use(server, late)).toBe(403);
  expect((await server.call('GET', '/api/users')).body.users).toMatchObject([
    { username: 'early', status: 'active' },
    { username: 'late', status: 'invited' },
  ]);
});

test('a username that is taken, reserved or odd is refused', async () => {
  const server = await testServer();
  await invite(server, 'ada');
  for (const [username, status] of [
    ['ADA', 409],
    ['token', 400],
    ['a (ci)', 400],
    ['', 400],
  ]) {
    expect((await server.call('POST', '/api/users', { username, role: 'viewer' })).status).toBe(
      status,
    );
  }
});

test('only the latest reset link works, and it ends sessions', async () => {
  const server = await testServer();
  const viewer = await signedInAs(server, 'viewer');
  const reset = async () => (await server.call('POST', '/api/users/viewer/reset-link')).body.link;
  const [older, newer] = [await reset(), await reset()];
  expect([await use(server, older), await use(server, newer)]).toEqual([403, 200]);
  expect(await roleOf(viewer)).toBeUndefined();
});

test("a demoted admin's links stop working", async () => {
  const server = await testServer();
  const kept = await invite(await signedInAs(server, 'admin'), 'spare');
  await server.call('PATCH', '/api/users/admin', { role: 'editor' });
  expect(await use(server, kept)).toBe(403);
});

test('no admin can touch the owner, whom only the command line lets back in', async () => {
  const server = await testServer();
  const { access, store } = server.services;
  await expect(makeResetLink(store, undefined, server.url)).rejects.toThrow('no owner');
  const token = tokenIn(access.setupLink());
  await server.call('POST', '/api/setup', { token, username: 'ada', password: PASSWORD }, {});
  const replies = [
    await server.call('PATCH', '/api/users/ada', { role: 'editor' }),
    await server.call('PATCH', '/api/users/ada', { isDisabled: true }),
    await server.call('DELETE', '/api/users/ada'),
    await server.call('POST', '/api/users/ada/reset-link'),
  ];
  expect(replies.map(({ status }) => status)).toEqual([409, 409, 409, 409]);
  expect(await listUsers(store)).toMatchObject([
    { isOwner: true, role: 'admin', status: 'active' },
  ]);
  await expect(makeResetLink(store, 'eda', server.url)).rejects.toThrow('no user "eda"');
  expect(await use(server, (await makeResetLink(store, undefined, server.url)).link)).toBe(200);
});

test('sessions and tokens follow their user from the next request', async () => {
  const server = await testServer();
  const browser = await signedInAs(server, 'editor', 'eve');
  const token = await tokenOf(server, browser);
  const rolesAfter = async (method, change) => {
    await server.call(method, '/api/users/eve', change);
    return [await roleOf(browser), await roleOf(token)];
  };
  expect(await rolesAfter('PATCH', { role: 'viewer' })).toEqual(['viewer', 'viewer']);
  expect(await rolesAfter('PATCH', { role: 'admin' })).toEqual(['admin', 'editor']);
  expect(await rolesAfter('PATCH', { isDisabled: true })).toEqual([undefined, undefined]);
  expect(await rolesAfter('PATCH', { isDisabled: false })).toEqual([undefined, 'editor']);
  expect(await rolesAfter('DELETE')).toEqual([undefined, undefined]);
});

test('a token expires, makes no other, and is never above its user', async () => {
  const clock = new FakeClock('2026-01-01T00:00:00Z');
  const server = await testServer({ clock });
  const editor = await signedInAs(server, 'editor');
  expect((await editor.call('POST', '/api/tokens', { name: 'a', role: 'admin' })).status).toBe(403);
  const token = await tokenOf(server, editor, { days: 2 });
  expect((await token.call('POST', '/api/tokens', { name: 'a' })).status).toBe(403);
  await clock.advance(2 * DAY - 1);
  expect((await token.call('GET', '/api/session')).body.name).toBe('editor (ci)');
  await clock.advance(1);
  expect(await roleOf(token)).toBeUndefined();
});

test('a token is seen and revoked only by its user and admins', async () => {
  const server = await testServer();
  const [ada, bob] = [
    await signedInAs(server, 'editor', 'ada'),
    await signedInAs(server, 'editor'),
  ];
  const [first, second] = [await tokenOf(server, ada), await tokenOf(server, ada)];
  expect((await bob.call('GET', '/api/tokens')).body.tokens).toEqual([]);
  expect((await bob.call('DELETE', `/api/tokens/${first.id}`)).status).toBe(404);
  const listed = await server.call('GET', '/api/tokens');
  expect(listed.body.tokens).toHaveLength(2);
  expect(listed.text).not.toMatch(/millrace_|hash/);
  await ada.call('DELETE', `/api/tokens/${first.id}`);
  expect([await roleOf(first), await roleOf(second)]).toEqual([undefined, 'editor']);
  await server.call('DELETE', `/api/tokens/${second.id}`);
  expect(await roleOf(second)).toBeUndefined();
});

test('an empty MILLRACE_TOKEN admits no one', async () => {
  const server = await testServer({ environment: { MILLRACE_TOKEN: '' } });
  expect(await roleOf(callerWith(server, { authorization: 'Bearer ' }))).toBeUndefined();
});
