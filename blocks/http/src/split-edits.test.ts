import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileBlocks } from '@millrace/blocks-files';
import { fakeApi, respond } from '@millrace/kit/fake-api';
import { runBlocks, type TestOptions, temporaryFolder } from '@millrace/testing';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { httpBlocks } from './index.ts';

const DAY = 24 * 3_600_000;
const NOW = '2024-01-13T08:00:00Z';
const COUNT = 12;
const PAGE = 2;
/** So a run lasts several times as long as the lookback. */
const REQUEST_MILLISECONDS = 2 * 60_000;
const BY_TIME = { field: 'at', from: '2024-01-01T00:00:00Z', parts: 3 };
const BY_ID = { field: 'id', from: 1, to: COUNT, parts: 3 };

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => void vi.useRealTimers());

/** A row for each day before `NOW`. `onRequest` comes before each answer, and may refuse it. */
async function changingList(split: { field: string }) {
  vi.setSystemTime(NOW);
  const rows = Array.from({ length: COUNT }, (_, at) => ({
    id: at + 1,
    at: new Date(Date.parse(BY_TIME.from) + at * DAY).toISOString(),
  }));
  const api = { onRequest: (_number: number, _query: Record<string, string>): unknown => true };
  const rank = (value: string | number) => (split.field === 'id' ? +value : +new Date(value));
  const { url, requests } = await fakeApi(({ query }) => {
    vi.setSystemTime(Date.now() + REQUEST_MILLISECONDS);
    if (api.onRequest(requests.length, query) === false) return respond(400);
    const { from, to, since = '', after = 0 } = query;
    const left = rows.filter((row) => {
      const position = rank(row[split.field]);
      const isInPart = (!from || position >= rank(from)) && (!to || position < rank(to));
      return isInPart && row.at >= since && row.id > +after;
    });
    return { results: left.slice(0, PAGE), next: left.length > PAGE ? left[PAGE - 1].id : null };
  });

  const list = {
    url,
    query: { from: '{{ $part.from }}', to: '{{ $part.to }}', since: '{{ $pointer }}' },
    records: 'results',
    paging: { type: 'cursor', next: 'next', param: 'after' },
    incremental: { field: 'at' },
    split,
  };
  const flow = {
    listed: { type: 'http.list', with: list },
    save: { type: 'file.write', from: 'listed', with: { path: 'a.jsonl', mode: 'append' } },
  };
  const [home, directory] = [temporaryFolder(), temporaryFolder()];
  const options = { blocks: [...httpBlocks, ...fileBlocks], home, directory };
  return Object.assign(api, {
    rows,
    sync: (more: TestOptions = {}) => runBlocks(flow, { ...options, ...more }),
    edit(id: number) {
      rows[id - 1] = { id, at: new Date().toISOString() };
    },
    saved: () =>
      readdirSync(directory)
        .flatMap((name) => readFileSync(join(directory, name), 'utf8').trim().split('\n'))
        .map((line) => JSON.parse(line)),
  });
}

const request = fc.integer({ min: 1, max: 10 });
const edits = fc.array(fc.record({ request, id: fc.integer({ min: 1, max: COUNT }) }), {
  minLength: 3,
});

it.each([BY_TIME, BY_ID])(
  'split by $field, gives no version twice and the newest last, through edits and a resume',
  async (split) => {
    const property = fc.asyncProperty(edits, fc.option(request, { freq: 2 }), async (...drawn) => {
      const [edits, refused] = drawn;
      const list = await changingList(split);
      list.onRequest = (number) => {
        for (const { request, id } of edits) if (request === number) list.edit(id);
        return number !== refused;
      };
      const resuming = { checkpointSeconds: 0, resume: true };
      if ((await list.sync(resuming)).status === 'failed') await list.sync(resuming);
      list.onRequest = () => true;
      for (const _ of ['catches up', 'finds nothing']) {
        expect((await list.sync()).error).toBeUndefined();
      }

      const saved = list.saved();
      expect(new Set(saved.map(({ id, at }) => `${id} ${at}`)).size).toBe(saved.length);
      expect(list.rows.map(({ id }) => saved.findLast((row) => row.id === id))).toEqual(list.rows);
    });
    await fc.assert(property, { seed: 8, numRuns: 10, endOnFailure: true });
  },
  180_000,
);

it('gives both versions of a record that is edited once read, and neither again', async () => {
  const list = await changingList(BY_TIME);
  const before = [...list.rows];
  list.onRequest = (_, { to }) => {
    if (!to) list.edit(1);
  };
  await list.sync();
  list.onRequest = () => true;
  expect(list.saved()).toEqual([...before, list.rows[0]]);
  expect((await list.sync()).blocks.listed?.out).toBe(0);
});

it('reads the present last in a backfill that ends later today, with bounds in days', async () => {
  const list = await changingList({ ...BY_TIME, from: '2024-01-01' });
  const window = { from: '2023-12-01', to: '2024-01-13T20:00:00Z' };
  const lowerBounds: string[] = [];
  list.onRequest = (_, { from, after }) => {
    lowerBounds.push(from);
    if (from === window.from && after) list.edit(3);
  };
  await list.sync({ window });
  expect(lowerBounds.at(-1)).toBe('2024-01-12');
  expect(list.saved().at(-1)).toEqual(list.rows[2]);
});
