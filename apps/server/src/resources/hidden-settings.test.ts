import type { Fields } from '@millrace/kit';
import { fakeApi } from '@millrace/kit/fake-api';
import { expect, test } from 'vitest';
import { testServer } from '../test-server.ts';

const PATH = '/api/connections/crm';
const HERE = 'http://127.0.0.1:1';
const THERE = 'http://127.0.0.1:2';

async function serverWith(type: string, settings: Fields) {
  const server = await testServer();
  await server.call('POST', '/api/connections', { name: 'crm', type, settings });
  return server;
}

test.each<[type: string, shown: Fields, secrets: Fields, change: Fields]>([
  ['bearer', { baseUrl: HERE }, { token: 'a' }, { baseUrl: THERE }],
  ['bearer', { baseUrl: HERE }, { token: 'a' }, { otherOrigins: [THERE] }],
  ['basic', { baseUrl: HERE }, { username: 'a', password: 'b' }, { baseUrl: THERE }],
  ['dropbox', { appKey: 'a', endpoint: HERE }, { refreshToken: 'b' }, { endpoint: THERE }],
  ['postgres', {}, { password: 'a' }, { url: 'postgres://me@127.0.0.1:2/db' }],
  [
    'smtp',
    { host: '127.0.0.1', username: 'a', from: 'a@example.com' },
    { password: 'b' },
    { security: 'none' },
  ],
])('%s %j needs %j again for the change %j', async (type, shown, secrets, change) => {
  const url = type === 'postgres' && { url: 'postgres://me@127.0.0.1:1/db' };
  const { call, services } = await serverWith(type, { ...url, ...shown, ...secrets });
  const saved = await services.store.connections.get('crm');

  const refused = await call('PUT', PATH, { settings: { ...shown, ...change } });
  expect(refused.status).toBe(400);
  for (const name of Object.keys({ ...change, ...secrets })) {
    expect(refused.body.error).toContain(`"${name}"`);
  }
  expect(await services.store.connections.get('crm')).toEqual(saved);

  const settings = { ...shown, ...change, ...secrets };
  expect((await call('PUT', PATH, { settings })).status).toBe(200);
});

test('a secret may be removed in place of that, and an empty one is not asked for', async () => {
  const dropbox = await serverWith('dropbox', { appKey: 'a', endpoint: HERE, refreshToken: 'b' });
  const settings = { appKey: 'a', endpoint: THERE, refreshToken: null };
  expect((await dropbox.call('PUT', PATH, { settings })).body.signIn).toBe('needed');

  const basic = await serverWith('basic', { baseUrl: HERE, username: 'key', password: '' });
  const moved = await basic.call('PUT', PATH, { settings: { baseUrl: THERE, username: 'key' } });
  expect(moved.status).toBe(200);
});

test.each(['the API', 'the store, as by the command line'])(
  'a rotated refresh token outlives a harmless change, but follows none made through %s',
  async (way) => {
    const grant = { access_token: 'an-access-token', refresh_token: 'the-successor' };
    const [own, other] = [await fakeApi([grant, grant]), await fakeApi([grant])];
    const api = await fakeApi([{}, {}, {}]);
    const client = { baseUrl: api.url, tokenUrl: own.url, clientId: 'a', refreshToken: 'spent' };
    const { call, services } = await serverWith('oauth2-refresh', client);
    await call('POST', `${PATH}/test`);
    await call('PUT', PATH, { settings: { ...client, scope: 'read' } });
    await call('POST', `${PATH}/test`);
    expect(JSON.stringify(own.requests[1]?.body)).toContain('the-successor');

    const settings = { ...client, tokenUrl: other.url };
    const type = 'oauth2-refresh';
    if (way === 'the API') await call('PUT', PATH, { settings });
    else await services.store.connections.save('crm', type, { type, ...settings });
    await call('POST', `${PATH}/test`);
    expect(JSON.stringify(other.requests[0]?.body)).toContain('refresh_token=spent');
  },
);
