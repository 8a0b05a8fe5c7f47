import { type Answer, fakeApi, respond, type SeenRequest } from '@millrace/kit/fake-api';
import { expect, test } from 'vitest';
import { testServer } from '../test-server.ts';
import { importAs, runOn, withBlock } from './test-flows.ts';

const KEY = 'the-key-of-the-crm';

/** A connection whose key goes in the query, and a second origin that must never learn it. */
async function withTwoOrigins(answer: (request: SeenRequest, elsewhere: string) => Answer) {
  const server = await testServer();
  const elsewhere = await fakeApi([{ rows: [] }]);
  const own = await fakeApi((request) => answer(request, elsewhere.url));
  const settings = { baseUrl: own.url, key: KEY, query: 'key' };
  await server.call('POST', '/api/connections', { name: 'crm', type: 'api-key', settings });
  const run = (type: string, given: object) =>
    runOn(server, withBlock(type, { connection: 'crm', url: '/rows', ...given }));
  return { server, own, elsewhere, run };
}

test('no url, proxy or Host header takes a request to another host', async () => {
  const { server, own, elsewhere, run } = await withTwoOrigins(() => ({ rows: [] }));
  const failure = async (type: string, given: object) => (await run(type, given)).error;

  expect(await failure('http.request', { url: elsewhere.url })).toContain('is only for');
  const disguised = `${own.url}@${new URL(elsewhere.url).host}/`;
  expect(await failure('http.request', { url: disguised })).toContain('is only for');
  expect(await failure('http.request', { proxy: elsewhere.url })).toContain('would see its secret');
  const paging = { type: 'cursor', next: 'next', in: 'header', param: 'Host', first: 'localhost' };
  expect(await failure('http.list', { records: 'rows', paging })).toContain('header "Host"');
  const hosted = { connection: 'crm', url: '/', headers: { HOST: 'localhost' } };
  expect((await importAs(server, { a: withBlock('http.request', hosted) })).status).toBe(422);
  const tested = await server.call('POST', '/api/connections/crm/test', { path: elsewhere.url });
  expect(tested.body).toEqual({ works: false, message: expect.stringContaining('is only for') });
  expect([...own.requests, ...elsewhere.requests]).toEqual([]);
});

test("a block's trusted origins do not get the key by a redirect or a next link", async () => {
  const { elsewhere, run } = await withTwoOrigins(({ target }, other) =>
    target.startsWith('/moved')
      ? respond(307, '', { location: other + target })
      : { rows: [{ id: 1 }], next: `${other}/rows?token=${KEY}` },
  );
  const trustedOrigins = [elsewhere.url];
  const redirected = await run('http.request', { url: '/moved', trustedOrigins });
  expect(redirected.error).toContain('holds a secret');
  const paging = { type: 'url', next: 'next' };
  const linked = await run('http.list', { records: 'rows', paging, trustedOrigins });
  expect(linked.error).toContain('holds a secret');
  expect(elsewhere.requests).toEqual([]);
});

test('a key that the API repeats does not become part of a record', async () => {
  const { server, elsewhere } = await withTwoOrigins(({ target }) =>
    respond(200, { self: target, name: 'Åse' }, { link: `<${target}>; rel="self"` }),
  );
  const forward = { method: 'POST', url: elsewhere.url, body: '{{ $ }}' };
  await runOn(server, {
    blocks: {
      ask: { type: 'http.request', with: { connection: 'crm', url: '/rows', reply: 'full' } },
      forward: { type: 'http.request', from: 'ask', with: forward },
    },
  });
  expect(JSON.parse(elsewhere.requests[0]?.body ?? '')).toMatchObject({
    body: { self: '/rows?key=***', name: 'Åse' },
    headers: { link: '</rows?key=***>; rel="self"' },
  });
});

test('a next link that repeats the key is followed at the same origin as it came', async () => {
  const { own, run } = await withTwoOrigins(({ query }) =>
    query.token ? { rows: [{ id: 2 }] } : { rows: [{ id: 1 }], next: `/rows?token=${KEY}` },
  );
  const listed = await run('http.list', { records: 'rows', paging: { type: 'url', next: 'next' } });
  expect(listed.status).toBe('succeeded');
  expect(own.requests[1]?.query).toEqual({ token: KEY, key: KEY });
});
