import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  columnsOf,
  entriesOf,
  type Fields,
  fieldSetter,
  fieldsFrom,
  mergeFields,
  recordBuilder,
  reshaper,
  withField,
} from './index.ts';

/** Enough of one shape for code to be generated. */
const MANY = 120;

const key = fc.constantFrom('a', 'b', 'c', '7', '__proto__', 'constructor', '"]; throw 1; ["');
const value = fc.constantFrom(1, 1.5, 'text', null, [2], undefined);
const record = fc.array(fc.tuple(key, value), { maxLength: 4 }).map(fieldsFrom);
const pair = fc.tuple(record, record);

const layoutOf = (fields: Fields) => ({ columns: columnsOf(fields), entries: entriesOf(fields) });

test('a reshaper gives what its function does, whichever shapes it has got used to', () => {
  const property = fc.property(pair, fc.array(pair), key, (usual, others, name) => {
    const merge = reshaper(mergeFields);
    const set = fieldSetter(name);
    for (let count = 0; count < MANY; count++) {
      merge(...usual);
      set(...usual);
    }
    for (const [first, second] of [usual, ...others]) {
      expect(layoutOf(merge(first, second))).toEqual(layoutOf(mergeFields(first, second)));
      expect(layoutOf(set(first, second))).toEqual(layoutOf(withField(first, name, second)));
    }
  });
  fc.assert(property, { seed: 9, numRuns: 80 });
});

test.each([3, 250, 251, 1001])('records of %i columns are whole and apart', (width) => {
  const columns = Array.from({ length: width }, (_, at) => `column ${at}`);
  const rows = [columns.map((_, at) => at), columns.map((name) => name.toUpperCase())];
  const records = rows.map(recordBuilder(columns));
  expect(records.map(Object.keys)).toEqual([columns, columns]);
  expect(records.map(Object.values)).toEqual(rows);
});
