import { expect, test } from 'vitest';
import { pageFrom, toKeep } from './kept-page.ts';

const redact = (text: string) => text.replaceAll('secret', '***');
const file = { name: 'a.csv' };

test('a page is kept as masked data, with nothing that could hold on to its run', () => {
  const page = { records: ['a secret'], placeOf: () => 'line 2', fileOf: () => file };
  const kept = toKeep(page, redact);
  expect(kept).toStrictEqual({ records: ['a ***'], files: [file] });
  const given = pageFrom(kept);
  expect('records' in given && [given.records, given.fileOf?.(0)]).toEqual([['a ***'], file]);
});

test('so is a bad record', () => {
  const error = new Error('Not a secret.');
  const kept = toKeep({ error, record: 'secret', place: 'line 2', file }, redact);
  expect(kept).toStrictEqual({ cause: 'Not a ***.', record: '***', place: 'line 2', file });
  expect(pageFrom(kept)).toMatchObject({ error: { message: 'Not a ***.' }, record: '***', file });
});
