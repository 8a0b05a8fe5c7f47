import { expect, test } from 'vitest';
import { testServer } from '../test-server.ts';
import { ROLES } from './caller.ts';
import { signedInAs } from './test-users.ts';

const identify = (server, { headers }) =>
  server.services.access.identify({ method: 'GET', headers: { host: 'localhost', ...headers } });

async function roleOn(server, user, flow) {
  const caller = await identify(server, user);
  return ROLES.findLast((role) => caller.mayOnFlow(flow, role));
}

async function levelOn(server, user, connection) {
  const caller = await identify(server, user);
  return ['manage', 'use'].find((level) => caller.mayOnConnection(connection, level));
}

const grant = (caller, what, ...grants) => caller.call('PUT', `/api/${what}/grants`, { grants });

test('a flow is open by role until it has grants, which never raise a role', async () => {
  const server = await testServer();
  const users = await Promise.all(ROLES.map((role) => signedInAs(server, role)));
  const roles = () => Promise.all(users.map((user) => roleOn(server, user, 'pay')));
  expect(await roles()).toEqual(ROLES);
  await grant(server, 'flows/pay', { user: 'viewer', level: 'editor' });
  expect(await roles()).toEqual(['viewer', undefined, undefined, 'admin']);
  await grant(server, 'flows/pay', { role: 'operator', level: 'operator' });
  expect(await roles()).toEqual([undefined, 'operator', 'operator', 'admin']);
  await grant(server, 'flows/pay');
  expect(await roles()).toEqual(ROLES);
  expect(await roleOn(server, { headers: {} }, 'pay')).toBeUndefined();
});

test('removing the only user with a grant opens the flow to no one', async () => {
  const server = await testServer();
  await server.call('POST', '/api/users', { username: 'ada', role: 'editor' });
  await grant(server, 'flows/pay', { user: 'Ada', level: 'editor' });
  await server.call('DELETE', '/api/users/ada');
  expect(await roleOn(server, await signedInAs(server, 'editor', 'ada'), 'pay')).toBeUndefined();
});

test('grants outlast a restart, and go with what they were on', async () => {
  const first = await testServer();
  const grants = [{ role: 'editor', level: 'viewer' }];
  await grant(first, 'flows/pay', ...grants);
  await first.close();
  const server = await testServer({ home: first.settings.home });
  expect((await server.call('GET', '/api/flows/pay/grants')).body).toEqual({ grants });
  await server.services.access.forget({ kind: 'flow', name: 'pay' });
  expect((await server.call('GET', '/api/flows/pay/grants')).body).toEqual({ grants: [] });
});

test('wrong grants are refused with the cause', async () => {
  const server = await testServer();
  const viewers = { role: 'viewer', level: 'viewer' };
  for (const [grants, cause] of [
    [[{ user: 'nobody', level: 'viewer' }], 'no user "nobody"'],
    [[{ level: 'viewer' }], 'either "role" or "user"'],
    [[viewers, viewers], 'listed twice'],
    [[{ role: 'viewer', level: 'use' }], 'grants.0.level'],
  ]) {
    expect((await grant(server, 'flows/pay', ...grants)).body.error).toContain(cause);
  }
});

test('editors use a connection and its creator manages it, until grants say otherwise', async () => {
  const server = await testServer();
  const ada = await signedInAs(server, 'editor', 'ada');
  const users = [ada, await signedInAs(server, 'editor'), await signedInAs(server, 'operator')];
  const levels = () => Promise.all(users.map((user) => levelOn(server, user, 'crm')));
  const crm = { kind: 'connection', name: 'crm' };
  await server.services.access.noteCreated(crm, await identify(server, ada));
  expect(await levels()).toEqual(['manage', 'use', undefined]);

  const editorManages = { user: 'editor', level: 'manage' };
  expect((await grant(users[1], 'connections/crm', editorManages)).status).toBe(403);
  expect((await grant(ada, 'connections/crm', editorManages)).body.error).toContain('lock you out');
  await grant(
    ada,
    'connections/crm',
    { user: 'ada', level: 'manage' },
    { user: 'operator', level: 'use' },
  );
  expect(await levels()).toEqual(['manage', undefined, undefined]);
  await grant(server, 'connections/crm', editorManages);
  expect(await levels()).toEqual([undefined, 'manage', undefined]);
  await server.services.access.forget(crm);
  expect(await levels()).toEqual(['use', 'use', undefined]);
});

test("no other spelling gets round the grants on the environment's connection", async () => {
  const server = await testServer({
    environment: { MILLRACE_CONNECTION_MY_CRM: '{"type":"http"}' },
  });
  const editor = await signedInAs(server, 'editor');
  const twin = { kind: 'connection', name: 'My-Crm' };
  await server.services.access.noteCreated(twin, await identify(server, editor));
  expect(await levelOn(server, editor, 'My-Crm')).toBe('use');
  await grant(server, 'connections/my-crm', { role: 'admin', level: 'use' });
  await server.services.access.forget(twin);
  for (const name of ['my-crm', 'my_crm', 'MY_CRM']) {
    expect(await levelOn(server, editor, name)).toBeUndefined();
  }
  await grant(server, 'connections/MY_CRM');
  expect(await levelOn(server, editor, 'my-crm')).toBe('use');
});
