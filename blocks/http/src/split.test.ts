import { type Fields, parseNumber, stringifyJson, textOf, type Value } from '@millrace/kit';
import { type Answer, fakeApi, neverAnswer, respond } from '@millrace/kit/fake-api';
import {
  output,
  problemsOf,
  runBlocks,
  type TestOptions,
  temporaryFolder,
} from '@millrace/testing';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { httpBlocks as blocks } from './index.ts';

const PAGE = 4;
const HOUR = 3_600_000;
const START = '2024-01-01T00:00:00Z';
const BY_ID = { field: 'id', from: 1, to: 20, parts: 4 };
const BY_TIME = { field: 'at', from: START, to: '2024-01-02T00:00:00Z', parts: 4 };
const REQUEST = {
  query: { from: '{{ $part.from }}', to: '{{ $part.to }}' },
  records: 'results',
  paging: { type: 'cursor', next: 'next', param: 'after' },
  retry: { delaySeconds: 0 },
};

type Query = Record<string, string>;
const timeAt = (hours: number) => new Date(Date.parse(START) + hours * HOUR).toISOString();
const numbered = (count: number) =>
  Array.from({ length: count }, (_, at) => ({ id: at + 1, at: timeAt(at) }));

/** A page of the rows within the query's bounds. `slack` is 1 where a bound is included. */
function pageOf(rows: Fields[], field: string, query: Query, slack = { from: 1n, to: 0n }): Value {
  const rank = (value: Value | undefined) =>
    BigInt(field === 'id' ? textOf(value) : Date.parse(textOf(value)));
  const within = rows.filter(
    (row) =>
      (!query.from || rank(row[field]) > rank(query.from) - slack.from) &&
      (!query.to || rank(row[field]) < rank(query.to) + slack.to),
  );
  const end = Number(query.after ?? 0) + PAGE;
  return { results: within.slice(end - PAGE, end), next: end < within.length ? end : null };
}

async function listing(answer: (query: Query) => Answer) {
  const { url, requests } = await fakeApi(({ query }) => answer(query));
  const home = temporaryFolder();
  const run = (settings: object, options: TestOptions = {}) => {
    const listed = { type: 'http.list', with: { url, ...REQUEST, ...settings } };
    return runBlocks({ listed, shown: output('listed') }, { blocks, home, ...options });
  };
  return { run, requests };
}

describe('a split read equals a whole one', () => {
  const slack = fc.record({ from: fc.bigInt(0n, 1n), to: fc.bigInt(0n, 1n) });
  const marks = fc.uniqueArray(fc.integer({ min: -10, max: 60 }), { maxLength: 40, size: 'max' });
  const parts = fc.integer({ min: 2, max: 12 });
  const extent = fc.record({ from: fc.nat(20), to: fc.integer({ min: 10, max: 50 }) });

  async function holdsFor(field: string, spell: (mark: number) => Value, bound = spell) {
    let answer = (_: Query): Answer => null;
    const { run } = await listing((query) => answer(query));
    const property = fc.asyncProperty(marks, slack, parts, extent, async (...drawn) => {
      const [marks, slack, parts, { from, to }] = drawn;
      const rows = marks.toSorted((a, b) => a - b).map((mark) => ({ [field]: spell(mark), mark }));
      answer = (query) => pageOf(rows, field, query, slack);
      const result = await run({ split: { field, from: bound(from), to: bound(to), parts } });
      expect(result.error).toBeUndefined();
      expect(stringifyJson(result.output)).toBe(stringifyJson(rows));
    });
    await fc.assert(property, { seed: 8, numRuns: 25 });
  }

  it('by 64-bit keys', () =>
    holdsFor('id', (mark) => parseNumber(`${2n ** 62n + BigInt(mark)}`) ?? null));

  it('by times', () => holdsFor('at', timeAt));

  it('by whole days', () => {
    const noon = (mark: number) => timeAt(mark * 12);
    return holdsFor('at', noon, (mark) => noon(mark).slice(0, 10));
  });
});

it('reads parts at once, and numbers their records in order', async () => {
  const held: (() => void)[] = [];
  const { url } = await fakeApi(({ query }) => (response) => {
    held.push(() => respond(200, pageOf(numbered(4), 'id', query))(response));
    if (held.length === 4) for (const answer of held.reverse()) answer();
  });
  const flow = {
    listed: { type: 'http.list', with: { url, ...REQUEST, split: { ...BY_ID, to: 5 } } },
    placed: { type: 'map', from: 'listed', with: { fields: { id: 'id', index: '$index' } } },
    shown: output('placed'),
  };
  const result = await runBlocks(flow, { blocks });
  expect(result.output).toEqual([1, 2, 3, 4].map((id) => ({ id, index: id - 1 })));
  expect(result.blocks.listed?.counts).toMatchObject({ parts: 4 });
});

it('finds a record that an edit moves out of a window before that is read', async () => {
  const rows = numbered(24);
  const edited = { id: 9, at: new Date().toISOString() };
  const { run } = await listing((query) => {
    const isItsWindow = query.from === '2024-01-01T05:59:59Z';
    if (isItsWindow) rows[8] = edited;
    return pageOf(rows, 'at', query);
  });
  const { output } = await run({ split: BY_TIME });
  expect(output).toEqual([...numbered(24).filter(({ id }) => id !== 9), edited]);
});

it('cuts from the pointer on, and repeats nothing inside the lookback', async () => {
  const rows = numbered(12);
  const { run, requests } = await listing((query) => pageOf(rows, 'at', query));
  const settings = { split: BY_TIME, incremental: { field: 'at' } };
  expect((await run(settings)).output).toEqual(rows);

  const added = [
    { id: 13, at: timeAt(10.95) },
    { id: 14, at: timeAt(20) },
  ];
  rows.push(...added);
  requests.length = 0;
  expect((await run(settings)).output).toEqual(added);
  expect(requests.map(({ query }) => query.from).sort()[0]).toBe(timeAt(11 - 5 / 60));
  expect((await run(settings)).output).toEqual([]);

  const window = { from: timeAt(2), to: timeAt(8) };
  expect((await run(settings, { window })).output).toEqual(rows.slice(2, 8));
});

it('resumes after the last part that a checkpoint holds', async () => {
  let isBroken = true;
  const { url, requests } = await fakeApi(({ query }) =>
    isBroken && !query.to ? respond(400) : pageOf(numbered(20), 'id', query),
  );
  const listed = { type: 'http.list', with: { url, ...REQUEST, split: BY_ID } };
  const options = { blocks, home: temporaryFolder(), checkpointSeconds: 0, resume: true };
  expect((await runBlocks({ listed }, options)).status).toBe('failed');

  isBroken = false;
  requests.length = 0;
  expect((await runBlocks({ listed }, options)).blocks.listed?.out).toBe(20);
  expect(new Set(requests.map(({ query }) => query.from))).toEqual(new Set(['14']));
});

it('takes stand-ins for the open ends of a filter in one text', async () => {
  const { run } = await listing(({ id = '', ...query }) => {
    const [from = '', to = ''] = id.split('..');
    return pageOf(numbered(20), 'id', { ...query, from, to });
  });
  const query = { id: '{{ $part.from ?? 0 }}..{{ $part.to ?? 999 }}' };
  expect((await run({ query, split: BY_ID })).output).toEqual(numbered(20));
});

it('asks with no bounds for a preview, and with the split taken away', async () => {
  const { run, requests } = await listing((query) => pageOf(numbered(20), 'id', query));
  await run({ split: BY_ID }, { preview: 2 });
  expect(requests.map(({ query }) => query)).toEqual([{}]);
  expect((await run({})).output).toEqual(numbered(20));
});

describe('fails', () => {
  it("with a part's own error, and leaves the other parts", async () => {
    const { run } = await listing(({ from }) => (from ? neverAnswer : respond(400, 'Too wide')));
    const { error } = await run({ split: BY_ID });
    expect(error?.cause).toMatch(/^Page 1: GET .* answered 400. Reply: Too wide$/);
  });

  it('as cancelled, while parts wait for replies', async () => {
    const { run, requests } = await listing(() => neverAnswer);
    const cancel = new AbortController();
    const running = run({ split: BY_ID }, { signal: cancel.signal });
    await vi.waitFor(() => expect(requests).toHaveLength(4), 20_000);
    cancel.abort();
    expect((await running).status).toBe('cancelled');
  });

  it.each([
    ['the API ignores the bounds', { split: { ...BY_ID, to: 8 } }, 'must filter by this field'],
    ['the field is misspelled', { split: { ...BY_ID, field: 'ID' } }, 'has no such field'],
    ['a key has no upper bound', { split: { field: 'id', from: 1 } }, '"split.to"'],
    ['a bound is no time', { split: { ...BY_TIME, from: 'May' } }, 'is not an ISO 8601 time'],
    ['the cursor is a number', { split: BY_ID, incremental: { field: 'id' } }, 'follow a time'],
  ])('where %s', async (_, settings, message) => {
    const { run } = await listing(() => ({ results: numbered(4) }));
    expect((await run(settings)).error?.cause).toContain(message);
  });
});

it.each([
  [{ query: { from: '{{ $part.from }}' } }, 'Put {{ $part.to }} in it.'],
  [{ query: {} }, 'Put {{ $part.from }} and {{ $part.to }} in it.'],
  [{ query: { id: '{{ $part.from }}..{{ $part.to }}' } }, '{{ $part.from ?? 0 }}'],
  [{ headers: { size: '{{ $part.size }}' } }, '$part has no "size"'],
  [{ split: { field: 'id' } }, 'Give about the lowest value of "id"'],
  [{ incremental: { token: 'delta' } }, 'can only follow a time'],
  [{ paging: { ...REQUEST.paging, maxPages: 2 } }, 'is read to its end'],
])('check refuses %j', (changed, message) => {
  const settings = { url: 'https://crm.example.com', ...REQUEST, split: BY_ID, ...changed };
  const listed = { type: 'http.list', with: settings };
  expect(problemsOf({ listed }, { blocks }).join('\n')).toContain(message);
});
