import { type Answer, fakeApi, respond, type SeenRequest } from '@millrace/kit/fake-api';
import {
  output,
  problemsOf,
  runBlocks,
  type TestOptions,
  temporaryFolder,
} from '@millrace/testing';
import { describe, expect, it } from 'vitest';
import { httpBlocks as blocks } from './index.ts';

async function syncOf(settings: object, answers: Answer[] | ((request: SeenRequest) => Answer)) {
  const api = await fakeApi(answers);
  const home = temporaryFolder();
  async function run(changed = {}, options: TestOptions = {}) {
    const all = { url: `${api.url}/items`, records: 'results', ...settings, ...changed };
    const flow = { listed: { type: 'http.list', with: all }, shown: output('listed') };
    const result = await runBlocks(flow, { blocks, home, ...options });
    return result.error?.message ?? result.output;
  }
  return { run, url: api.url, targets: () => api.requests.map(({ target }) => target) };
}

describe('by a field', () => {
  const settings = {
    query: { since: '{{ $pointer }}', before: '{{ $until }}' },
    incremental: { field: 'version' },
  };
  const [a, b] = [
    { id: 'a', version: 9 },
    { id: 'b', version: 10 },
  ];

  it('sends the pointer once there is one, and $until in a window', async () => {
    const { run, targets } = await syncOf(settings, [{ results: [a] }, { results: [a, b] }]);
    expect(await run()).toEqual([a]);
    expect(await run()).toEqual([b]);
    expect(await run({}, { window: { from: 1, to: 10 } })).toEqual([a]);
    expect(targets()).toEqual(['/items', '/items?since=9', '/items?since=1&before=10']);
  });

  it('tells apart tied keys that differ only in half of a surrogate pair', async () => {
    const [high, low] = ['a\ud800', 'a\udc00'].map((id) => ({ id, version: 1 }));
    const both = { results: [high, low] };
    const { run } = await syncOf(settings, [{ results: [high] }, both, both]);
    expect(await run()).toEqual([high]);
    expect(await run()).toEqual([low]);
    expect(await run()).toEqual([]);
  });

  it('keeps the pointer for another page size, but not for another path', async () => {
    const { run, url } = await syncOf(settings, [{ results: [a] }]);
    await run();
    expect(await run({ url: `${url}/items?limit=5` })).toEqual([]);
    expect(await run({ url: `${url}/others` })).toContain('--full');
  });

  it('does not move the pointer past pages that may be unread', async () => {
    const { run, targets } = await syncOf(settings, [
      { results: [b], next_cursor: 'x' },
      { results: [a, b] },
    ]);
    expect(await run()).toContain('left unread');
    expect(await run()).toEqual([a, b]);
    expect(targets()).toEqual(['/items', '/items']);
  });
});

describe('by a token', () => {
  const query = { sync: '{{ $pointer }}' };

  it.each([
    [{ token: 'meta.sync' }, { results: [2], meta: { sync: 'a+b' } }],
    [{ tokenHeader: 'X-Sync' }, respond(200, { results: [2] }, { 'x-sync': 'a+b' })],
  ])('sends back the one in %j, and keeps it while no other comes', async (incremental, last) => {
    const paging = { type: 'cursor', next: 'next', param: 'after' };
    const answers = [{ results: [1], next: 'n' }, last, { results: [] }];
    const { run, targets } = await syncOf({ query, paging, incremental }, answers);
    expect([await run(), await run(), await run()]).toEqual([[1, 2], [], []]);
    expect(targets().slice(2)).toEqual(['/items?sync=a%2Bb', '/items?sync=a%2Bb']);
  });

  it.each([{ type: 'url', next: 'next' }, undefined])(
    'follows a delta link, paging by %j',
    async (paging) => {
      const settings = { query: { top: 5 }, paging, incremental: { token: '@odata.deltaLink' } };
      const { run, targets, url } = await syncOf(settings, ({ query }) => ({
        results: [query.delta ?? 'all'],
        '@odata.deltaLink': `${url}/delta?delta=${Number(query.delta ?? 0) + 1}`,
      }));
      expect([await run(), await run(), await run()]).toEqual([['all'], ['1'], ['2']]);
      expect(await run({}, { mode: 'full' })).toEqual(['all']);
      expect(targets()).toEqual([
        '/items?top=5',
        '/delta?delta=1',
        '/delta?delta=2',
        '/items?top=5',
      ]);
    },
  );

  it.each([
    [{ query }, { results: [1], snyc: 'a' }, 'No page had a token in "sync"'],
    [{}, { results: [1], sync: 'a' }, 'Put {{ $pointer }} in the request'],
    [{ query }, respond(410), 'run with --full'],
  ])('with %j fails on %j', async (settings, answer, message) => {
    const { run } = await syncOf({ ...settings, incremental: { token: 'sync' } }, [answer]);
    expect(await run()).toContain(message);
  });
});

it.each([
  [{ incremental: { field: 'at' }, paging: { type: 'link', maxPages: 2 } }, 'read to its end'],
  [{ incremental: {} }, 'Say what to follow'],
  [{ incremental: { field: 'at', token: 'sync' } }, 'Say what to follow'],
  [{ incremental: { token: 'sync', lookback: 5 } }, 'It goes with "field" only'],
  [{ url: '/items' }, 'needs a "connection"'],
  [{ connection: '{{ tenant }}' }, 'connection'],
])('is refused by the check with %j', (settings, problem) => {
  const listed = { type: 'http.list', with: { url: 'https://example.com', ...settings } };
  expect(problemsOf({ listed }, { blocks })).toEqual([expect.stringContaining(problem)]);
});
