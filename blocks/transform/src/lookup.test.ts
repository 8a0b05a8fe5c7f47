import { parseJson } from '@millrace/kit';
import { given, output, outputOf, problemsOf, runBlocks, through } from '@millrace/testing';
import { expect, test } from 'vitest';

const TABLE = [
  { id: '1', v: 'a' },
  { id: 2, v: 'b' },
  { id: 2, v: 'c' },
  { id: null, v: 'd' },
];

const looked = (settings, rows, table = TABLE, options = {}) =>
  outputOf(
    {
      rows: given(rows),
      table: given(table),
      found: {
        type: 'lookup',
        from: { in: 'rows', table: 'table' },
        with: { key: 'id', ...settings },
      },
      shown: output('found'),
    },
    options,
  );

test('keys compare by their text, null matches nothing, and own fields win', async () => {
  expect(await looked({}, [{ id: 1 }, { id: '01' }, { id: null }])).toEqual([
    { id: 1, v: 'a' },
    { id: '01' },
    { id: null },
  ]);
});

test('two long ids that differ in the last digit stay two', async () => {
  const table = parseJson(
    '[{"id":8202522731445525542,"v":"a"},{"id":8202522731445525543,"v":"b"}]',
  );
  expect(await looked({}, [{ id: '8202522731445525543' }], table)).toMatchObject([{ v: 'b' }]);
});

test('no match follows its rule', async () => {
  expect(await looked({ noMatch: 'drop' }, [{ id: 9 }])).toEqual([]);
  await expect(looked({ noMatch: 'fail' }, [{ id: 9 }])).rejects.toThrow(
    'No row of the table has id 9',
  );
  await expect(looked({ tableKey: 'ID' }, [{ id: 1 }])).rejects.toThrow('has the field "ID"');
});

test('several matches follow theirs, and by default none is picked silently', async () => {
  const values = async (manyMatches) =>
    (await looked({ manyMatches }, [{ id: 2 }])).map(({ v }) => v);
  await expect(values(undefined)).rejects.toThrow('2 rows of the table have id 2');
  expect(await values('first')).toEqual(['b']);
  expect(await values('last')).toEqual(['c']);
  expect(await values('each')).toEqual(['b', 'c']);
  expect(await looked({ manyMatches: 'list', as: 'all' }, [{ id: 1 }, { id: 9 }])).toEqual([
    { id: 1, all: [TABLE[0]] },
    { id: 9, all: [] },
  ]);
});

test.each([1024, 8192, 2 ** 20])(
  'with %i bytes of memory, a key keeps its rows in order, held or not',
  async (spillBytes) => {
    const table = Array.from({ length: 60 }, (_, v) => ({ id: v % 40, v }));
    const rows = [0, 19, 20, 39, 0].map((id) => ({ id }));
    const found = await looked({ manyMatches: 'each' }, rows, table, { spillBytes });
    expect(found.map(({ v }) => v)).toEqual([0, 40, 19, 59, 20, 39, 0, 40]);
  },
);

test('a blank matches no blank', async () => {
  expect(await looked({}, [{ id: '' }], [{ id: '', v: 'a' }])).toEqual([{ id: '' }]);
});

test('a key that no record has is a warning, and a disabled table stops what follows', async () => {
  const flow = (key, disabled) => ({
    rows: given([{ id: 1 }]),
    table: { ...given(TABLE), disabled },
    found: { type: 'lookup', from: { in: 'rows', table: 'table' }, with: { key, tableKey: 'id' } },
    shown: output(['found', 'rows']),
  });
  expect((await runBlocks(flow('ID', false))).status).toBe('warned');
  expect((await runBlocks(flow('id', true))).blocks.shown.in).toBe(0);
});

test('an inner join on several keys matches them all, and their parts cannot run together', async () => {
  const table = [
    { x: 'a', y: 'bc', v: 1 },
    { x: 'a', y: '', v: 2 },
    { x: 'a', y: null, v: 3 },
  ];
  const rows = [{ a: 'ab', b: 'c' }, { a: 'a', b: 'bc' }, { a: 'a', b: '' }, { a: 'a' }];
  const settings = { key: ['a', 'b'], tableKey: ['x', 'y'], noMatch: 'drop' };
  expect((await looked(settings, rows, table)).map(({ v }) => v)).toEqual([1, 2]);
  await expect(looked({ ...settings, noMatch: 'fail' }, rows, table)).rejects.toThrow(
    'No row of the table has x "ab" and y "c".',
  );
});

const catalog = {
  reference: async () => ({
    key: ['site', 'source'],
    columns: ['site', 'source', 'zone'],
    version: '1',
    async *rows() {
      yield [{ site: 1, source: 'a', zone: 'north' }];
      yield [{ site: 1, source: 'b', zone: 'south' }];
    },
  }),
};
const referred = (settings, record) =>
  through({ type: 'lookup', with: { reference: 'pairs', ...settings } }, [record], { catalog });

test.each([
  [{}, { site: '1', source: 'b' }],
  [{ key: ['s', 't'] }, { s: 1, t: 'b' }],
  [{ key: 'z', tableKey: 'zone' }, { z: 'south' }],
])('a reference table is matched with %j', async (settings, record) => {
  expect(await referred(settings, record)).toMatchObject([{ ...record, zone: 'south' }]);
});

test('a key that does not fit the reference table is refused', async () => {
  await expect(referred({ key: 'site' }, {})).rejects.toThrow('is "site", "source"');
  await expect(referred({ tableKey: 'zones' }, {})).rejects.toThrow('Did you mean "zone"?');
});

test('it takes a wired table or a reference table, and just one', () => {
  const problems = (from, settings) =>
    problemsOf({ a: given([]), b: given([]), found: { type: 'lookup', from, with: settings } });
  const wired = { in: 'a', table: 'b' };
  expect(problems('a', { key: 'id' }).join()).toContain('It needs a table');
  expect(problems(wired, { reference: 'pairs' }).join()).toContain('takes no "table" wire');
  expect(problems(wired, {}).join()).toContain('It is required, unless "reference"');
});
