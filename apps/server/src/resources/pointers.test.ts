import { fakeApi } from '@millrace/kit/fake-api';
import { expect, test } from 'vitest';
import { runOn, withBlock } from '../flows/test-flows.ts';
import { testServer } from '../test-server.ts';

test("lists, rewinds, sets and resets a flow's pointers, which outlast the flow", async () => {
  const server = await testServer();
  const api = await fakeApi([[{ id: 1, at: '2024-05-02T00:00:00Z' }]]);
  const source = { url: api.url, query: { since: '{{ $pointer }}' }, incremental: { field: 'at' } };
  await runOn(server, withBlock('http.list', source), 'sync');
  const path = '/api/flows/sync/pointers';
  const change = (verb: string, body: object) =>
    server.call('POST', `${path}/${verb}`, { block: 'it', ...body });
  const listed = async () => (await server.call('GET', path)).body.pointers;

  expect(await listed()).toMatchObject([{ block: 'it', value: '2024-05-02T00:00:00Z' }]);
  await change('rewind', { amount: 86_400 });
  expect(await listed()).toMatchObject([{ value: expect.stringMatching(/^2024-05-01T00:00:00/) }]);
  expect((await change('set', { value: 'soon' })).status).toBe(400);
  await change('set', { value: '2023-01-01T00:00:00Z' });
  await server.call('DELETE', '/api/flows/sync');
  expect(await listed()).toMatchObject([{ value: '2023-01-01T00:00:00Z' }]);
  await change('reset', {});
  expect(await listed()).toEqual([]);
  expect((await server.call('GET', '/api/flows/other/pointers')).status).toBe(404);
});
