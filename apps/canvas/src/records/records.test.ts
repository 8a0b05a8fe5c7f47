import { fieldsFrom, parseJson } from '@millrace/values';
import { expect, test } from 'vitest';
import { tableColumnsOf } from './columns.ts';
import { showValue } from './show-value.ts';
import { treeRowsOf } from './tree-rows.ts';

test('columns cover every record, with nested fields beside their siblings', () => {
  const columns = tableColumnsOf([
    fieldsFrom([
      ['id', 1],
      ['2024', 5],
      ['address', { city: 'Oslo' }],
      ['address.city', 'a key with a dot'],
    ]),
    { address: null, empty: {} },
    { address: { zip: '007' } },
    'not an object',
  ]);
  expect(columns.map(({ name }) => name)).toEqual([
    'value',
    'id',
    '2024',
    'address',
    'address.city',
    'address.zip',
    '`address.city`',
    'empty',
  ]);
});

test('values that could be taken for each other are shown apart', () => {
  const long = parseJson('12345678901234567890.5');
  const values = [
    undefined,
    'missing',
    null,
    'null',
    '',
    ' ',
    7,
    '7',
    true,
    'true',
    [],
    '[]',
    long,
  ];
  const texts = values.map((value) => showValue(value).text);
  expect(new Set(texts).size).toBe(values.length);
  expect(texts.at(-1)).toBe('12345678901234567890.5');
  expect(showValue('Oslo').text).toBe('Oslo');
  expect(showValue('x'.repeat(1_000_000)).text.length).toBeLessThan(200);
});

test('a tree opens the first of several records, and its steps start from each record', () => {
  const records = [{ tags: ['a'] }, { owner: { name: 'b' } }];
  const closed = treeRowsOf(records, new Set());
  expect(closed.map(({ name }) => name)).toEqual(['Record 1', 'tags', '[0]', 'Record 2']);
  const swapped = treeRowsOf(records, new Set(['0', '1']));
  expect(swapped.map(({ steps }) => steps)).toEqual([[], [], ['owner'], ['owner', 'name']]);
});
