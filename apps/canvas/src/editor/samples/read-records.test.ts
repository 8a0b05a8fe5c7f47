import { stringifyJson } from '@millrace/values';
import { expect, test } from 'vitest';
import { decodeText, readRecords } from './read-records.ts';

const LINES = '{"name":"Müller"}\r\n\r\n{"id":12345678901234567890}\r\n';

test.each([
  ['UTF-8', Buffer.from(LINES)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${LINES}`)],
  ['UTF-16', Buffer.from(`\ufeff${LINES}`, 'utf16le')],
  ['UTF-16, big end first', Buffer.from(`\ufeff${LINES}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(LINES, 'latin1')],
])('reads JSON Lines saved as %s', (_name, bytes) => {
  expect(stringifyJson(readRecords(decodeText(bytes)))).toBe(
    '[{"name":"Müller"},{"id":12345678901234567890}]',
  );
});

test('a list is its records, and any other value is one', () => {
  expect(readRecords('[\n{"a": 1},\n2\n]')).toEqual([{ a: 1 }, 2]);
  expect(readRecords('{\n"a": [1]\n}')).toEqual([{ a: [1] }]);
});

test.each([
  ['[\n  {"a": 1}\n  {"a": 2}\n]', 'Line 3, character 3: a comma is missing.'],
  ['{"a": 1}\n\n{a: 2}', 'Line 3, character 2: text and names go in double quotes.'],
  [' \r\n', 'There are no records in it.'],
])('says what is wrong with %j', (text, message) => {
  expect(() => readRecords(text)).toThrow(message);
});
