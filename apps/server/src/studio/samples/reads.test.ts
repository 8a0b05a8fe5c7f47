import { once } from 'node:events';
import { fakeApi, neverAnswer, respond } from '@millrace/kit/fake-api';
import { expect, test, vi } from 'vitest';
import { signedInAs } from '../../access/test-users.ts';
import { ADMIN_TOKEN } from '../../test-server.ts';
import { mapping, numbered, testStudio } from '../test-studio.ts';

function pagedApi() {
  return fakeApi(({ target, query }) => {
    if (target === '/score/2') return respond(404);
    if (target.startsWith('/score')) return { score: target.length };
    const page = Number(query.page ?? 1);
    return { results: numbered(page * 10).slice(-10), next: page + 1 };
  });
}

function behind(url: string, value: string, query = {}) {
  return {
    list: {
      type: 'http.list',
      with: {
        url: `${url}/list`,
        query,
        records: 'results',
        paging: { type: 'cursor', next: 'next', param: 'page' },
      },
    },
    score: {
      type: 'http.request',
      from: 'list',
      with: { url: `${url}/score/{{ id }}`, as: 'rating' },
    },
    it: mapping('score', value),
  };
}

test('only as much is read as is wanted, and an edit further on reads nothing again', async () => {
  const { samples, call } = await testStudio();
  const api = await pagedApi();
  const asked = () => api.requests.splice(0).map(({ target }) => target);

  const first = await samples(behind(api.url, 'id'), 'it');
  expect(first.out.out).toHaveLength(20);
  expect(asked()).toHaveLength(3 + 21);
  const edited = await samples(behind(api.url, 'rating.score'), 'it');
  expect(edited).toMatchObject({
    out: { out: expect.arrayContaining([8, 9]) },
    notes: first.notes,
  });
  await samples(behind(api.url, 'id'), 'list');
  expect(asked()).toEqual([]);

  const more = await samples(behind(api.url, 'id'), 'list', { records: 45 });
  expect(more.out.out).toEqual(numbered(45));
  asked();
  await samples(behind(api.url, 'id'), 'it', { fresh: true });
  expect(asked()).toHaveLength(3 + 21);
  await samples(behind(api.url, 'id', { sort: 'id' }), 'it');
  expect(asked()).toEqual(['', '&page=2', '&page=3'].map((page) => `/list?sort=id${page}`));

  const flow = { inputs: { team: {} } };
  const byTeam = behind(api.url, 'id', { team: '{{ $input.team }}' });
  for (const team of ['a', 'b', 'a'])
    await samples(byTeam, 'list', { flow, inputs: { team }, records: 1 });
  expect(asked()).toEqual(['/list?team=a', '/list?team=b']);

  await call('POST', '/api/flows', { id: 'other' });
  const document = { version: 1, blocks: behind(api.url, 'id') };
  await call('POST', '/api/flows/other/samples', { document, block: 'list', records: 1 });
  expect(asked()).toEqual(['/list']);
});

test('what one person has read is not shown to one who may not use its connection, and has no secret', async () => {
  const server = await testStudio();
  const api = await fakeApi(({ headers }) => [{ got: headers.authorization ?? null }]);
  const settings = { baseUrl: api.url, token: 'a-very-secret-token' };
  await server.call('POST', '/api/connections', { name: 'crm', type: 'bearer', settings });
  await server.call('PUT', '/api/connections/crm/grants', {
    grants: [{ role: 'admin', level: 'manage' }],
  });
  await server.publish('hidden', { blocks: { it: mapping(undefined, '1') } });
  await server.call('PUT', '/api/flows/hidden/grants', {
    grants: [{ role: 'admin', level: 'editor' }],
  });
  const blocks = {
    list: { type: 'http.list', with: { connection: 'crm', url: '/list' } },
    it: mapping('list', '[got, "a-very-" & "secret-token"]'),
    wrong: mapping('list', '('),
    sub: { type: 'flow.call', with: { flow: 'hidden' } },
    apart: mapping(undefined, '1'),
  };
  for (const _turn of ['read', 'remembered']) {
    expect((await server.samples(blocks, 'it')).out).toEqual({ out: [['Bearer ***', '***']] });
  }
  expect(api.requests).toHaveLength(1);

  const editor = await signedInAs(server, 'editor');
  const statusOf = async (block: string) =>
    (
      await editor.call('POST', '/api/flows/job/samples', {
        document: { version: 1, blocks },
        block,
      })
    ).status;
  for (const block of ['list', 'it', 'wrong', 'sub'])
    expect(await statusOf(block), block).toBe(403);
  expect(await statusOf('apart')).toBe(200);

  await server.call('PUT', '/api/connections/crm', {
    settings: { ...settings, token: 'another-token' },
  });
  await server.samples(blocks, 'list');
  expect(api.requests).toHaveLength(2);
});

test.each(['samples', 'preview'])(
  'a request for %s ends its reads when its caller hangs up',
  async (route) => {
    const server = await testStudio();
    const api = await fakeApi([neverAnswer]);
    const connected = once(api.server, 'connection');
    const document = {
      version: 1,
      blocks: { list: { type: 'http.list', with: { url: api.url } } },
    };
    const caller = new AbortController();
    const asking = fetch(`${server.url}/api/flows/job/${route}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${ADMIN_TOKEN}`, 'content-type': 'application/json' },
      body: JSON.stringify(route === 'samples' ? { document, block: 'list' } : { document }),
      signal: caller.signal,
    });
    const [socket] = await connected;
    await vi.waitFor(() => expect(api.requests).toHaveLength(1), 20_000);

    caller.abort();
    await expect(asking).rejects.toThrow('aborted');
    await vi.waitFor(() => expect(socket.destroyed).toBe(true), 20_000);
  },
);
