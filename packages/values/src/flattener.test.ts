import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Flattener } from './flattener.ts';
import { columnsOf, entriesOf, type Fields, fieldsFrom, flatten } from './index.ts';

/** Enough of one shape for it to get a builder. */
const MANY = 60;

const key = fc.constantFrom('a', 'b', 'a.b', '0', '', '__proto__');
const { record } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(1, 'text', null), tie('list'), tie('record')),
  list: fc.array(tie('value'), { maxLength: 2 }),
  field: fc.tuple(key, fc.option(tie('value'), { nil: undefined })),
  record: fc.array(tie('field'), { maxLength: 3 }).map(fieldsFrom),
}));

function outcomeOf(work: () => Fields) {
  try {
    const flat = work();
    return { columns: columnsOf(flat), entries: entriesOf(flat) };
  } catch (error) {
    return `${error}`;
  }
}

test('it gives what flatten does, whichever shapes it has got used to', () => {
  const options = fc.constantFrom({}, { lists: 'keep' }, { separator: '_' });
  const property = fc.property(fc.array(record, { maxLength: 5 }), options, (records, chosen) => {
    const flattener = new Flattener(chosen);
    for (const each of records) {
      for (let count = 0; count < MANY; count++) outcomeOf(() => flattener.flatten(each));
      expect(outcomeOf(() => flattener.flatten(each))).toEqual(
        outcomeOf(() => flatten(each, chosen)),
      );
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('it goes on once it has no room for more names', () => {
  const flattener = new Flattener();
  const ids = Array.from({ length: 30_000 }, (_, id) => id);
  const flat = ids.map((id) => flattener.flatten({ kind: 'a', by: { [`id${id}`]: [id] } }));
  expect(flat).toEqual(ids.map((id) => ({ kind: 'a', [`by.id${id}.0`]: id })));
});
