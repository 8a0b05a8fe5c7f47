import { sampledFields } from '@millrace/formula';
import { stringifyJson } from '@millrace/values';
import { expect, test } from 'vitest';
import {
  fieldsOfRows,
  guessFor,
  namesIn,
  type Rows,
  renamed,
  rowsFrom,
  unmappedFields,
  withMatches,
  withoutRow,
  withRow,
  withRowMoved,
  withRowsAdded,
} from './rows.ts';

const fields = sampledFields([
  {
    owner: { name: 'A', firstName: 'B' },
    name: 'Mill',
    address: { city: 'Lyon' },
    items: [{ sku: 'a', city: 'Nice' }],
    'Order date': '2024-03-05',
  },
]);

const saved = (rows: Rows) => stringifyJson(fieldsOfRows(rows));
const typeName = (rows: Rows, id: number, name: string) =>
  withRow(rows, id, (row) => renamed(row, name, fields));

test.each([
  ['City', 'address.city'],
  ['name', 'name'],
  ['owner_name', 'owner.name'],
  ['First name', 'owner.firstName'],
  ['orderDate', '`Order date`'],
  ['sku', 'items.sku'],
  ['cit', ''],
  ['_', ''],
])('the name %s matches "%s"', (name, formula) => {
  expect(guessFor(name, fields)).toBe(formula);
});

test('a guess follows the name, and a formula of your own does not', () => {
  const guessed = typeName(withRowsAdded([], [{ name: '', formula: '' }]), 1, 'city');
  expect(saved(guessed)).toBe('{"city":"address.city"}');
  expect(saved(typeName(guessed, 1, 'city2'))).toBe('{"city2":""}');
  expect(saved(typeName(rowsFrom({ a: 7 }), 1, 'city'))).toBe('{"city":7}');
});

test('an empty or a repeated name loses nothing', () => {
  const rows = rowsFrom({ a: 'x', id: 'y', id_2: 'z' });
  expect(saved(typeName(rows, 1, ''))).toBe('{"field_1":"x","id":"y","id_2":"z"}');
  const repeated = typeName(rows, 1, 'id');
  expect(saved(repeated)).toBe('{"id_3":"x","id":"y","id_2":"z"}');
  expect(saved(withoutRow(repeated, 2))).toBe('{"id":"x","id_2":"z"}');
});

test('rows keep their order, even with a name that is a number', () => {
  const rows = typeName(rowsFrom({ a: 'x', b: 'y', c: 'z' }), 3, '2024');
  expect(saved(withRowMoved(rows, 1, 1))).toBe('{"b":"y","a":"x","2024":"z"}');
  expect(withRowMoved(rows, 1, -1)).toBe(rows);
});

test('matching fills only the empty formulas', () => {
  const rows = withMatches(rowsFrom({ city: '', name: 'x', other: '' }), fields);
  expect(saved(rows)).toBe('{"city":"address.city","name":"x","other":""}');
});

test('all fields are the innermost that are not yet used, with lists whole', () => {
  expect(unmappedFields(rowsFrom({ town: 'address.city', name: 'x' }), fields)).toEqual([
    { name: 'owner_name', formula: 'owner.name' },
    { name: 'owner_firstName', formula: 'owner.firstName' },
    { name: 'items', formula: 'items' },
    { name: 'Order date', formula: '`Order date`' },
  ]);
});

test.each([
  ['id, "City, state",name\r\n1,2,3', ['id', 'City, state', 'name']],
  ['id\tCity, state', ['id', 'City, state']],
  ['"a ""b""";c', ['a "b"', 'c']],
  ['id\n\nOrder date\n', ['id', 'Order date']],
])('%j holds names', (pasted, names) => {
  expect(namesIn(pasted)).toEqual(names);
});
