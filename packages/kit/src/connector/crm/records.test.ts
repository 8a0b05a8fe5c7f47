import { expect, test } from 'vitest';
import { liveRecordBuilder } from './records.ts';

test('the thousandth record is built as the first is', () => {
  const read = (value) => value ?? null;
  const build = liveRecordBuilder([
    { name: 'title', key: 'Name', read },
    { name: 'maker', key: 'constructor', read },
  ]);
  const records = Array.from({ length: 1000 }, () => build({ Name: 'Ada' }, '7', null));
  expect(new Set(records.map((record) => JSON.stringify(record)))).toEqual(
    new Set(['{"id":"7","_changedAt":null,"_deleted":false,"title":"Ada","maker":null}']),
  );
});
