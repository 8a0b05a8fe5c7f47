import { fakeApi, respond } from '@millrace/kit/fake-api';
import { expect, test } from 'vitest';
import { signedInAs } from '../access/test-users.ts';
import { saying, withBlock } from '../flows/test-flows.ts';
import { testServer } from '../test-server.ts';

const TOKEN = 'a-secret-token';
const PATH = '/api/connections';

function bearer(name: string, baseUrl = 'http://127.0.0.1:1') {
  return { name, type: 'bearer', settings: { baseUrl, token: TOKEN } };
}

test('a secret never comes back, and stays when an update leaves it out', async () => {
  const { call } = await testServer();
  const api = await fakeApi([{}, respond(401, { error: `Bad token ${TOKEN}` })]);
  const replies = [
    await call('POST', PATH, bearer('crm', `${api.url}/v1`)),
    await call('PUT', `${PATH}/crm`, { settings: { baseUrl: api.url } }),
    await call('POST', `${PATH}/crm/test`),
    await call('POST', `${PATH}/crm/test`),
    await call('PUT', `${PATH}/crm`, { settings: { baseUrl: api.url, token: null } }),
    await call('POST', PATH, { ...bearer('other'), settings: { rateLimit: TOKEN } }),
    await call('GET', '/api/audit'),
  ];
  expect(replies).toMatchObject([
    { status: 201 },
    { body: { settings: { baseUrl: api.url }, hidden: ['token'] } },
    { body: { works: true } },
    { body: { works: false, message: expect.stringContaining('401') } },
    { status: 400 },
    { status: 400 },
    { status: 200 },
  ]);
  expect(api.requests[0]?.headers.authorization).toBe(`Bearer ${TOKEN}`);
  expect(replies.map(({ text }) => text).join()).not.toContain(TOKEN);
});

test('a user name, which may be an API key, is hidden too', async () => {
  const { call } = await testServer();
  const settings = { baseUrl: 'http://127.0.0.1:1', username: TOKEN, password: '' };
  const { body } = await call('POST', PATH, { name: 'a', type: 'basic', settings });
  expect(body.settings).toEqual({ baseUrl: settings.baseUrl });
});

test('its maker manages a connection; another editor only uses it, until that is withdrawn', async () => {
  const server = await testServer();
  const maker = await signedInAs(server, 'editor', 'maker');
  const other = await signedInAs(server, 'editor', 'other');
  expect((await maker.call('POST', PATH, bearer('crm'))).body.mayManage).toBe(true);
  expect((await other.call('GET', PATH)).body.connections).toEqual([
    { name: 'crm', type: 'bearer', source: 'saved', mayManage: false },
  ]);
  expect((await other.call('GET', `${PATH}/crm`)).status).toBe(403);
  expect((await other.call('PUT', `${PATH}/crm`, { settings: {} })).status).toBe(403);
  expect((await other.call('DELETE', `${PATH}/crm`)).status).toBe(403);
  expect((await other.call('POST', PATH, bearer('crm'))).status).toBe(409);

  await maker.call('PUT', `${PATH}/crm/grants`, { grants: [{ user: 'maker', level: 'manage' }] });
  expect((await other.call('GET', PATH)).body.connections).toEqual([]);
  expect((await other.call('POST', `${PATH}/crm/test`)).status).toBe(404);
  expect((await other.call('GET', '/api/files?connection=crm')).status).toBe(404);
  expect((await maker.call('DELETE', `${PATH}/crm`)).status).toBe(204);
  expect((await other.call('POST', PATH, bearer('crm'))).status).toBe(201);
});

test("the environment's connections are listed, and cannot be changed or shadowed", async () => {
  const given = JSON.stringify({ type: 'bearer', ...bearer('').settings });
  const { call } = await testServer({ environment: { MILLRACE_CONNECTION_MY_CRM: given } });
  expect((await call('GET', PATH)).body.connections).toMatchObject([
    { name: 'my_crm', source: 'environment' },
  ]);
  expect((await call('GET', `${PATH}/my_crm`)).body.hidden).toEqual(['token']);
  expect((await call('POST', PATH, bearer('My-CRM'))).status).toBe(409);
  expect((await call('DELETE', `${PATH}/my_crm`)).body.error).toContain('_CONNECTION_MY_CRM');
});

test("an editor gets neither the machine's role nor the name that a closed flow uses", async () => {
  const server = await testServer();
  const editor = await signedInAs(server, 'editor');
  const settings = { bucket: 'b', useMachineRole: true };
  const borrowed = await editor.call('POST', PATH, { name: 'lake', type: 's3', settings });
  expect(borrowed.body.error).toContain('takes an admin');

  await server.publish('pay', withBlock('http.request', { connection: 'bank', url: '/' }));
  const grants = [{ role: 'viewer', level: 'viewer' }];
  await server.call('PUT', '/api/flows/pay/grants', { grants });
  expect((await editor.call('POST', PATH, bearer('bank'))).status).toBe(403);
  expect((await server.call('POST', PATH, bearer('bank'))).body.usedBy).toEqual(['pay']);
  expect((await server.call('DELETE', `${PATH}/bank`)).status).toBe(409);
});

test("a connection that a flow's notices name is in use", async () => {
  const server = await testServer();
  const editor = await signedInAs(server, 'editor');
  await server.publish('pay', { ...saying('a'), notices: { to: [{ connection: 'ops' }] } });
  const grants = [{ role: 'viewer', level: 'viewer' }];
  await server.call('PUT', '/api/flows/pay/grants', { grants });
  expect((await editor.call('POST', PATH, bearer('ops'))).status).toBe(403);
  expect((await server.call('POST', PATH, bearer('ops'))).body.usedBy).toEqual(['pay']);
  expect((await server.call('DELETE', `${PATH}/ops`)).status).toBe(409);
});

test('grants that were set beforehand say who may create a connection', async () => {
  const server = await testServer();
  const editor = await signedInAs(server, 'editor');
  const grant = (level: string) =>
    server.call('PUT', `${PATH}/bank/grants`, { grants: [{ user: 'editor', level }] });
  await grant('use');
  expect((await editor.call('POST', PATH, bearer('bank'))).status).toBe(403);
  expect((await server.call('GET', PATH)).body.connections).toEqual([]);
  await grant('manage');
  expect((await editor.call('POST', PATH, bearer('bank'))).status).toBe(201);
});

test.each([
  ['', { settings: { baseUrl: 'http://127.0.0.1:2' } }],
  ['/grants', { grants: [{ user: 'editor', level: 'manage' }] }],
])("its maker has no say in the command line's later one of that name: %j", async (part, body) => {
  const server = await testServer();
  const editor = await signedInAs(server, 'editor');
  await editor.call('POST', PATH, bearer('crm'));
  const { connections } = server.services.store;
  await connections.remove('crm');
  await connections.save('crm', 'bearer', { type: 'bearer', ...bearer('crm').settings });
  expect((await editor.call('PUT', `${PATH}/crm${part}`, body)).status).toBe(403);
});
