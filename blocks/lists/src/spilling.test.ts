import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { columnsOf, fieldsFrom, parseNumber, stringifyJson } from '@millrace/kit';
import { openTestStore, output, runBlocks, temporaryFolder } from '@millrace/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blocksWith, runList, TINY_BYTES } from './test-support.ts';

const numbers = fc.oneof(
  fc.integer({ min: -3, max: 3 }),
  fc.constantFrom('0.1', '-2.25', '9007199254740993', '0.10000000000000000001').map(parseNumber),
);
const keys = fc.oneof(
  fc.nat(25),
  fc.constantFrom('1', '01', 'é\n', '\ud800', '\ud801', 'long key '.repeat(90)),
);
const anything = fc.oneof(
  numbers,
  fc.string({ unit: 'binary' }),
  fc.constantFrom(null, undefined, [], {}, [-1, [{}]], { digits: '1' }),
);
const records = fc.array(fc.tuple(keys, numbers, anything, anything), {
  maxLength: 150,
  size: 'max',
});

const recordOf = ([k, n, any, other], at) =>
  fieldsFrom([
    ['at', at],
    ['2024', any],
    ['k', k],
    ['__proto__', other],
    ['n', n],
  ]);
const textOf = (list) => list.map((record) => stringifyJson([record, [...columnsOf(record)]]));

const allOps = ['count', 'sum', 'min', 'max', 'average', 'collect', 'first', 'last'];
const fields = Object.fromEntries(allOps.map((op) => [op, { op, field: 'n' }]));
const sameKey = (one) => (other) => `${one.k}` === `${other.k}`;
const firsts = (rows) => rows.filter((row) => rows.find(sameKey(row)) === row);
const withTable = { in: 'rows', table: 'table' };

/** A block, and a plain way to get its result or a part of it. */
const CASES = {
  sort: {
    block: { type: 'sort', with: { by: [{ field: 'k', as: 'text', order: 'descending' }] } },
    model: (rows) => rows.toSorted((a, b) => (`${a.k}` < `${b.k}`) - (`${a.k}` > `${b.k}`)),
  },
  first: { block: { type: 'dedupe', with: { key: 'k' } }, model: firsts },
  latest: {
    block: { type: 'dedupe', with: { key: 'k', keep: 'latest' } },
    model: (rows) => firsts(rows.toReversed()).reverse(),
  },
  collect: {
    block: { type: 'group', with: { by: 'k', fields: { all: { op: 'collect' } } } },
    model: (rows) => firsts(rows).map((row) => ({ k: row.k, all: rows.filter(sameKey(row)) })),
  },
  group: { block: { type: 'group', with: { by: 'k', fields } } },
  pivot: { block: { type: 'pivot', with: { by: 'k', column: 'n', value: 'at', op: 'collect' } } },
  compare: {
    block: { type: 'compare', from: withTable, with: { key: 'k', repeatedKeys: 'first' } },
    port: 'tested.removed',
    model: (rows, table) => firsts(table).filter((row) => !rows.some(sameKey(row))),
  },
  lookup: {
    block: { type: 'lookup', from: withTable, with: { key: 'k', as: 'n', manyMatches: 'list' } },
    model: (rows, table) =>
      rows.map((row) =>
        fieldsFrom(
          columnsOf(row).map((name) => [
            name,
            name === 'n'
              ? table.filter(sameKey(row))
              : Object.getOwnPropertyDescriptor(row, name)?.value,
          ]),
        ),
      ),
  },
};

test.each(Object.keys(CASES))('%s gives the same whether or not it spills', async (name) => {
  const { block, model, port = 'tested' } = CASES[name];
  const store = await openTestStore();
  const flow = {
    rows: { type: 'rows' },
    table: { type: 'table' },
    tested: { from: 'rows', ...block },
    shown: output(port),
  };
  await fc.assert(
    fc.asyncProperty(records, records, async (rowValues, tableValues) => {
      const [rows, table] = [rowValues.map(recordOf), tableValues.map(recordOf)];
      const resultWith = async (spillBytes) => {
        const result = await runBlocks(flow, {
          blocks: blocksWith({ rows, table }),
          store,
          spillBytes,
        });
        expect(result.error).toBeUndefined();
        return textOf(result.output);
      };
      const inMemory = await resultWith(undefined);
      if (model) expect(inMemory).toEqual(textOf(model(rows, table)));
      for (const bytes of [TINY_BYTES, 8000]) expect(await resultWith(bytes)).toEqual(inMemory);
    }),
    { seed: 20270104, numRuns: 20 },
  );
});

const MANY = Array.from({ length: 3000 }, (_, at) => ({ n: (at * 7) % 3000 }));
const BY_N = { by: [{ field: 'n', as: 'number' }] };

test('records of more shapes than are remembered come back whole', async () => {
  const rows = MANY.flatMap(({ n }) => [{ n, [`a${n}`]: { [`b${n}`]: 1, [`c${n}`]: 2 } }]);
  const { output } = await runList('sort', BY_N, rows, { spillBytes: 50_000 });
  expect(stringifyJson(output)).toBe(stringifyJson(rows.toSorted((a, b) => a.n - b.n)));
});

test('a small input never touches the disk', async () => {
  const home = temporaryFolder();
  expect((await runList('sort', BY_N, MANY, { home })).output).toHaveLength(3000);
  expect(existsSync(join(home, 'staging'))).toBe(false);
});

function openFilesIn(folder: string): string[] {
  const handles = readdirSync('/proc/self/fd').map((number) => `/proc/self/fd/${number}`);
  const paths = handles.filter(existsSync).map((handle) => readlinkSync(handle));
  return paths.filter((path) => path.startsWith(folder));
}

test.runIf(process.platform === 'linux').each([
  ['succeeded', MANY],
  ['failed', [...MANY, { n: 'x' }]],
])(
  'a spill file has no name for a kill to leave, and is closed once the run has %s',
  async (status, rows) => {
    const home = temporaryFolder();
    const folder = join(home, 'staging', 'spill');
    let midway: unknown;
    const onOutput = () => {
      midway ??= [openFilesIn(folder).length, readdirSync(folder)];
    };
    const result = await runList('sort', BY_N, rows, { home, spillBytes: 20_000, onOutput });
    expect(result.status).toBe(status);
    expect(midway).toEqual(status === 'succeeded' ? [1, []] : undefined);
    expect([openFilesIn(folder), readdirSync(folder)]).toEqual([[], []]);
  },
);

test.each([undefined, 20_000])(
  'with %s bytes, rows are found in runs that jump, repeat and meet repeated keys',
  async (spillBytes) => {
    const table = Array.from({ length: 1500 }, (_, at) => ({ k: at % 97 === 0 ? 0 : at, at }));
    const rows = [
      ...table.slice(700),
      ...table.slice(1490),
      ...table.filter(({ at }) => at % 13 !== 0).flatMap((row) => (row.at % 50 ? row : [row, row])),
    ].map(({ k }) => ({ k, at: -1 }));
    const flow = {
      rows: { type: 'rows' },
      table: { type: 'table' },
      tested: {
        type: 'compare',
        from: withTable,
        with: { key: 'k', repeatedKeys: 'last', changesAs: 'changes' },
      },
      shown: output('tested.changed'),
    };
    const result = await runBlocks(flow, { blocks: blocksWith({ rows, table }), spillBytes });
    const lastOfKey = new Map(table.map(({ k, at }) => [k, at]));
    expect(result.output.map(({ changes }) => changes[0].before)).toEqual(
      rows.map(({ k }) => lastOfKey.get(k)),
    );
  },
);
