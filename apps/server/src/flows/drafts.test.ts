import { expect, test } from 'vitest';
import { testServer } from '../test-server.ts';
import { importAs, saying, withBlock } from './test-flows.ts';

test('a draft may have mistakes, which stop only its publishing', async () => {
  const { call } = await testServer();
  const created = await call('POST', '/api/flows', { id: 'a', document: withBlock('lgo', {}) });
  expect(created.status).toBe(201);
  expect(created.body).toMatchObject({ revision: 1, version: null, isActive: false });
  expect(created.body.problems).toEqual([{ block: 'it', message: expect.stringMatching(/"log"/) }]);

  const refused = await call('POST', '/api/flows/a/publish', { revision: 1 });
  expect(refused).toMatchObject({ status: 422, body: { problems: [{ flow: 'a', block: 'it' }] } });
  const checked = await call('POST', '/api/flows/a/check', { document: saying('hi') });
  expect(checked.body).toEqual({ problems: [] });
  expect((await call('POST', '/api/flows/a/activate')).status).toBe(409);
  expect((await call('POST', '/api/flows', { id: 'a' })).status).toBe(409);
});

test('of two saves from one revision, one is refused and told the current revision', async () => {
  const { call } = await testServer();
  await call('POST', '/api/flows', { id: 'a' });
  const save = (message: string) =>
    call('PUT', '/api/flows/a/draft', { revision: 1, document: saying(message) });
  const replies = await Promise.all([save('one'), save('two')]);
  const [won, lost] = replies.sort((a, b) => a.status - b.status);
  expect([won?.status, lost?.status, lost?.body.revision]).toEqual([200, 409, 2]);
  expect((await call('GET', '/api/flows/a')).body.document).toEqual(won?.body.document);
  expect((await call('POST', '/api/flows/a/publish', { revision: 1 })).status).toBe(409);
});

test('a document keeps its key order and long numbers', async () => {
  const { call } = await testServer();
  const document =
    '{"version":1,"blocks":{"r":{"type":"records","with":{"rows":[{"z":8202522731445525542,"2024":0.12345678901234567890123}]}}}}';
  await call('POST', '/api/flows', `{"id":"a","document":${document}}`);
  await call('POST', '/api/flows/a/publish', { revision: 1 });
  expect((await call('GET', '/api/flows/a')).text).toContain(document);
  expect((await call('GET', '/api/flows/a/versions/1')).text).toContain(document);
});

test.each(['', '..', '../x', 'a/b', '.hidden', 'a b', 'nul', 'a.flow.json', 'x'.repeat(101)])(
  'refuses the id "%s"',
  async (id) => {
    const { call } = await testServer();
    expect((await call('POST', '/api/flows', { id })).status).toBe(400);
  },
);

test('takes an id that objects have as a member, but not one that differs only by case', async () => {
  const server = await testServer();
  expect((await importAs(server, { constructor: saying('hi') })).status).toBe(200);
  const clash = await importAs(server, { Constructor: saying('hi') });
  expect(clash).toMatchObject({ status: 409, body: { error: expect.stringContaining('case') } });
});

test('refuses a text that is not a JSON object, and keeps the draft', async () => {
  const { call } = await testServer();
  await call('POST', '/api/flows', { id: 'a', document: saying('hi') });
  const refused = await call('PUT', '/api/flows/a/draft', { revision: 1, text: '{\n"a" 1}' });
  expect(refused.body.error).toContain('line 2');
  expect((await call('PUT', '/api/flows/a/draft', { revision: 1, text: '[]' })).status).toBe(422);
  expect((await call('GET', '/api/flows/a')).body.document).toEqual(saying('hi'));
});

test('lists by tag', async () => {
  const server = await testServer();
  await importAs(server, { a: { ...saying('a'), name: 'First' }, b: saying('b') });
  await server.call('PUT', '/api/flows/a/tags', { tags: ['crm', 'daily', 'crm'] });
  expect((await server.call('GET', '/api/flows?tag=crm')).body.flows).toMatchObject([
    { id: 'a', name: 'First', isActive: true, version: 1, tags: ['crm', 'daily'] },
  ]);
  expect((await server.call('GET', '/api/flows')).body.flows).toHaveLength(2);
});

test('previews the draft, a version or a given document, and writes nothing', async () => {
  const server = await testServer();
  const flow = (word: string) => ({
    version: 1,
    blocks: {
      rows: { type: 'records', with: { rows: [{ word }] } },
      show: { type: 'output', from: 'rows' },
      save: { type: 'file.write', from: 'rows', with: { path: 'out.csv' } },
    },
  });
  await importAs(server, { a: flow('published') });
  await importAs(server, { a: flow('draft') }, { force: true });
  const previewed = async (choice: object) =>
    (await server.call('POST', '/api/flows/a/preview', choice)).body.blocks.show.samples.in;

  expect(await previewed({})).toEqual([{ word: 'draft' }]);
  expect(await previewed({ version: 1 })).toEqual([{ word: 'published' }]);
  expect(await previewed({ document: flow('given') })).toEqual([{ word: 'given' }]);
  expect((await server.call('GET', '/api/files')).body.files).toEqual([]);
});
