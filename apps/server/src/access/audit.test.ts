import { expect, test, vi } from 'vitest';
import { FakeClock } from '../test-clock.ts';
import { testServer } from '../test-server.ts';
import { signedInAs } from './test-users.ts';
import { DAY, MINUTE } from './times.ts';

const START = '2026-01-01T00:00:00Z';

vi.mock('./passwords.ts', () => ({
  hashPassword: async (password) => password,
  isPassword: async (password, hash) => password === hash,
}));

test('pages give each entry once, newest first, even within one millisecond', async () => {
  const { call } = await testServer({ clock: new FakeClock(START) });
  for (const username of 'abcd') await call('POST', '/api/users', { username, role: 'viewer' });
  const first = (await call('GET', '/api/audit?limit=2')).body;
  const last = (await call('GET', `/api/audit?limit=2&before=${first.next}`)).body;
  const names = [...first.entries, ...last.entries].map(({ details }) => details.username);
  expect([names.join(''), last.next]).toEqual(['dcba', undefined]);
  expect((await call('GET', '/api/audit?actor=nobody')).body.entries).toEqual([]);
});

test('at most 100 failed sign-ins an hour are kept, and the last says so', async () => {
  const environment = { MILLRACE_TRUST_PROXY: 'loopback' };
  const { call } = await testServer({ clock: new FakeClock(START), environment });
  for (let n = 0; n < 105; n++) {
    const from = { 'x-forwarded-for': `192.0.2.${n}` };
    await call('POST', '/api/session', { username: `user${n}`, password: 'wrong' }, from);
  }
  const { entries } = (await call('GET', '/api/audit?limit=500')).body;
  expect([entries.length, entries[0].details]).toEqual([100, { isLastThisHour: true }]);
}, 180_000);

test('old entries, and expired sessions and links, are pruned', async () => {
  const fill = async (server, name) => {
    await signedInAs(server, 'viewer', name);
    await server.call('POST', `/api/users/${name}/reset-link`);
  };
  const old = await testServer({ clock: new FakeClock(START) });
  await fill(old, 'old');
  await old.close();

  const clock = new FakeClock(new Date(Date.parse(START) + 365 * DAY).toISOString());
  const server = await testServer({ clock, home: old.settings.home });
  await fill(server, 'new');
  const count = async (table) =>
    (await server.services.store.database.selectFrom(table).selectAll().execute()).length;
  const counts = () => Promise.all(['sessions', 'password_links', 'audit_log'].map(count));
  expect(await counts()).toEqual([2, 2, 6]);
  await clock.advance(MINUTE);
  await vi.waitFor(async () => expect(await counts()).toEqual([1, 1, 3]), { timeout: 30_000 });
});
