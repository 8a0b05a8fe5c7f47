import { enqueue } from '@millrace/store/server/enqueue';
import { expect, test } from 'vitest';
import { testServer } from '../test-server.ts';
import { calling, importAs, saying, withBlock } from './test-flows.ts';

test('only a first publish activates, and only a changed document makes a version', async () => {
  const server = await testServer();
  const events: string[] = [];
  server.services.events.on('flow', (id) => events.push(id));
  await server.publish('a', saying('one'));
  await server.call('POST', '/api/flows/a/deactivate');
  const respaced = [{ id: 'a', text: `// A comment\n${JSON.stringify(saying('one'))}` }];
  await server.call('POST', '/api/import', { flows: respaced, publish: true, force: true });
  expect(server.services.flows.get('a')).toMatchObject({ version: 1, isActive: false });

  await server.publish('a', saying('two'));
  expect(server.services.flows.get('a')).toMatchObject({ version: 2, isActive: false });
  expect(events).toEqual(['a', 'a', 'a']);
});

test('restores a version to the draft, and publishes it as a new one', async () => {
  const { call, publish } = await testServer();
  await publish('a', saying('one'));
  await publish('a', saying('two'));
  const restore = (body: object) => call('POST', '/api/flows/a/versions/1/restore', body);

  expect((await restore({ revision: 1 })).status).toBe(409);
  const restored = await restore({ revision: 2 });
  expect(restored.body).toMatchObject({ document: saying('one'), version: 2, hasChanges: true });
  const published = await restore({ revision: 3, publish: true });
  expect(published.body).toMatchObject({ version: 3, hasChanges: false });
  expect((await call('GET', '/api/flows/a/versions/2')).body.document).toEqual(saying('two'));
  const earlier = await call('GET', '/api/flows/a/versions?before=3&limit=1');
  expect(earlier.body.versions).toMatchObject([{ version: 2, publishedBy: 'token' }]);
  expect((await call('GET', '/api/flows/a/versions/x')).status).toBe(404);
});

test('an import is all or nothing, and its flows may call each other', async () => {
  const server = await testServer();
  const wrong = await importAs(server, { a: saying('a'), b: calling('c'), d: withBlock('no', {}) });
  expect(wrong.body.problems).toMatchObject([{ flow: 'b' }, { flow: 'd' }]);
  expect((await server.call('GET', '/api/flows')).body.flows).toEqual([]);

  expect((await importAs(server, { b: calling('./c.flow.json'), c: saying('c') })).status).toBe(
    200,
  );
  const stale = await importAs(server, { a: saying('a'), c: saying('other') }, {});
  expect(stale).toMatchObject({ status: 409, body: { flow: 'c', revision: 1 } });
  expect((await server.call('GET', '/api/flows/a')).status).toBe(404);
  const exported = await server.call('GET', '/api/export');
  const again = await server.call('POST', '/api/import', exported.body);
  expect(again.body.flows).toMatchObject([{ isDraftChanged: false }, { isDraftChanged: false }]);
});

test('a sub-flow renews its callers at any depth, and may not break them or vanish', async () => {
  const server = await testServer();
  const { flows } = server.services;
  await importAs(server, { top: calling('middle'), middle: calling('leaf'), leaf: saying('one') });
  const before = flows.get('top');
  await server.publish('leaf', saying('two'));
  expect(flows.get('top')).not.toBe(before);
  expect(flows.get('top')?.source.resolve('leaf').document).toEqual(saying('two'));

  const demanding = { ...saying('x'), inputs: { id: { type: 'string', required: true } } };
  const breaking = await importAs(server, { leaf: demanding });
  expect(breaking.status).toBe(409);
  expect(breaking.body.error).toContain('This would break "middle"');
  expect((await server.call('DELETE', '/api/flows/leaf')).body.error).toContain('"middle"');
  const together = await importAs(server, {
    leaf: demanding,
    middle: calling('leaf', { id: 'a' }),
  });
  expect(together.status).toBe(200);
});

test('a deletion cancels queued runs, and a new flow of that id goes on counting', async () => {
  const { call, publish, services } = await testServer();
  await publish('a', saying('one'));
  const { database } = services.store;
  await enqueue(database, { id: 'r', flow: 'a', version: 1, mode: 'full', trigger: 'manual' });
  await database.updateTable('runs').set({ due_at: Number.MAX_SAFE_INTEGER }).execute();

  expect((await call('DELETE', '/api/flows/a')).status).toBe(204);
  expect(services.flows.get('a')).toBeUndefined();
  expect((await call('GET', '/api/flows/a')).status).toBe(404);
  expect((await call('GET', '/api/runs/r')).body.status).toBe('cancelled');
  await publish('a', saying('one'));
  expect((await call('GET', '/api/flows/a')).body).toMatchObject({ version: 2, revision: 2 });
});

test('a stored flow that no longer passes its check is reported, and the rest go on', async () => {
  const first = await testServer();
  await importAs(first, { old: saying('a'), caller: calling('old'), fine: saying('b') });
  await first.services.store.database
    .updateTable('flow_versions')
    .set({ text: JSON.stringify(withBlock('retired', {})) })
    .where('flow', '=', 'old')
    .execute();
  await first.close();

  const { call, publish, services } = await testServer(first.settings);
  expect([...services.flows.all()].map(({ id }) => id)).toEqual(['fine']);
  expect((await call('GET', '/api/flows/old')).body).toMatchObject({
    isBroken: true,
    publishedProblems: [{ message: expect.stringContaining('"retired"') }],
  });
  await publish('old', saying('mended'));
  expect(services.flows.get('caller')).toMatchObject({ version: 1, isActive: true });
});
