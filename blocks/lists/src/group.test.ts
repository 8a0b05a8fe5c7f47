import { parseJson, stringifyJson } from '@millrace/kit';
import { output, runBlocks } from '@millrace/testing';
import { expect, test } from 'vitest';
import { blocksWith, listOf, TINY_BYTES } from './test-support.ts';

const OPS = ['count', 'sum', 'min', 'max', 'average', 'collect', 'first', 'last'];
const fields = Object.fromEntries(OPS.map((op) => [op, { op, field: 'v' }]));

async function resultOf(op, json) {
  const rows = parseJson(json).map((v) => ({ v }));
  const [{ result }] = await listOf('group', { fields: { result: { op, field: 'v' } } }, rows);
  return stringifyJson(result);
}

test('groups come in order of first appearance, and blanks are passed over', async () => {
  const rows = [
    { k: 2, v: '10' },
    { k: 1, v: null },
    { k: '2', v: '9' },
    { k: 2, v: '' },
    { k: 2 },
  ];
  expect((await listOf('group', { by: 'k', fields }, rows)).map(Object.values)).toEqual([
    [2, 2, 19, '9', '10', 9.5, ['10', '9', ''], '10', ''],
    [1, 0, 0, null, null, null, [null], null, null],
  ]);
});

test('null and missing keys are one group, apart from empty text', async () => {
  const rows = [{}, { k: '' }, { k: null }, { k: '-' }];
  expect(await listOf('group', { by: 'k', fields: { n: { op: 'count' } } }, rows)).toEqual([
    { k: null, n: 2 },
    { k: '', n: 1 },
    { k: '-', n: 1 },
  ]);
});

test('with no key, no records still make one group', async () => {
  expect(await listOf('group', { fields: { n: { op: 'count' } } }, [])).toEqual([{ n: 0 }]);
  expect(await listOf('group', { by: 'k', fields }, [])).toEqual([]);
});

test.each([
  ['sum', '[0.1, 0.2]', '0.3'],
  ['sum', '["19.99", "0.01", "007"]', '27'],
  ['sum', '[9007199254740991, 1, 1]', '9007199254740993'],
  ['sum', '[1e20, 0.000001, -1e20]', '0.000001'],
  ['sum', '[12345678901234567890.12, 0.01]', '12345678901234567890.13'],
  ['average', '[0.1, 0.2]', '0.15'],
  ['average', '[1, 0, 0]', '0.3333333333333333'],
  ['average', '[1e-30, 0, 0]', '3.3333333333333333e-31'],
  ['average', '[8202522731445525542, 8202522731445525543]', '8202522731445525542.5'],
  ['average', '[10000000000000000000000, 0, 0]', '3333333333333333333333.3'],
  ['max', '[8202522731445525543, 8202522731445525542]', '8202522731445525543'],
  ['min', '["2026-01-01T08:00:00Z", "2026-01-01T09:00:00+02:00"]', '"2026-01-01T09:00:00+02:00"'],
])('the %s of %s is %s', async (op, json, expected) => {
  expect(await resultOf(op, json)).toBe(expected);
});

test('what is not a number fails its record, which then adds to nothing', async () => {
  await expect(resultOf('sum', '["1,5"]')).rejects.toThrow('"1,5", which is not a number');
  await expect(resultOf('sum', '[1e999999999]')).rejects.toThrow('A sum takes numbers from');
  const result = await runBlocks(
    {
      rows: { type: 'rows' },
      totals: { type: 'group', from: 'rows', with: { fields }, onError: 'warn' },
      shown: output('totals'),
    },
    { blocks: blocksWith({ rows: [{ v: 1 }, { v: true }] }) },
  );
  expect(result.output).toMatchObject([{ count: 1, sum: 1, collect: [1] }]);
});

test.each([undefined, TINY_BYTES * 100])('a list past the limit is refused', async (spillBytes) => {
  const rows = Array(30).fill({ k: 'a', v: 'x'.repeat(40_000) });
  const settings = { by: 'k', fields: { all: { op: 'collect' } } };
  const flow = { limits: { recordMegabytes: 1 } };
  await expect(listOf('group', settings, rows, { flow, spillBytes })).rejects.toThrow(
    'The result for k "a" comes to more than 1 MB',
  );
});

test.each([
  ['min', '[2, "1.5", 1.5, 9007199254740993, "b"]', '"1.5"'],
  ['min', '[0.10000000000000000001, 0.1]', '0.1'],
  ['max', '[0.1, 0.10000000000000000001, "0.1"]', '0.10000000000000000001'],
  ['max', '[-3, "2026-01-31T09:30:00Z", 7]', '"2026-01-31T09:30:00Z"'],
])('the %s of doubles among other values, %s, is %s', async (op, json, expected) => {
  expect(await resultOf(op, json)).toBe(expected);
});
