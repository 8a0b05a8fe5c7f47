import { stringifyJson } from '@millrace/values';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fieldsAt, withKeyRenamed, withValue } from '../document/paths.ts';
import { documentOf, textWith } from './flow-text.ts';
import { merge } from './merge.ts';

const TEXT = `// Every night
{
  "version": 1,
  "blocks": {
    // The source
    "list": { "type": "http.list", "with": { "url": "/a", "id": 8202522731445525542 } },
    "row": {
      "type": "map", /* why */
      "with": { "fields": { "b": "b", "2024": "y" } },
    }
  },
  "layout": { "list": [0, 0] }
}
`;
const base = documentOf(TEXT);
const URL_PATH = ['blocks', 'list', 'with', 'url'];

test('an edit changes only its own place in the text', () => {
  expect(textWith(TEXT, base, withValue(base, URL_PATH, '/b'))).toBe(TEXT.replace('/a', '/b'));
  expect(textWith(TEXT, base, withValue(base, ['layout', 'row'], [1, 2]))).toBe(
    TEXT.replace('[0, 0]', '[0, 0], "row": [1, 2]'),
  );
});

test('a renamed block keeps its comments and spacing', () => {
  const renamed = withKeyRenamed(base, ['blocks'], 'row', 'shaped');
  expect(textWith(TEXT, base, renamed)).toBe(TEXT.replace('"row"', '"shaped"'));
});

test('a removed first block takes its comment along, and leaves that of the next', () => {
  const text = TEXT.replace('    "row"', '    // The shape\n    "row"');
  const removed = textWith(text, base, withValue(base, ['blocks', 'list'], undefined));
  expect(removed).toBe(text.replace(/ {4}\/\/ The source\n.*\n/, ''));
});

test('the text holds the document after any edits', () => {
  const key = fc.constantFrom(
    'blocks',
    'list',
    'row',
    'with',
    'type',
    'fields',
    '2024',
    '7',
    '__proto__',
    'a"\u2028',
  );
  const value = fc.constantFrom(undefined, null, 'a\nb\u2028c', 1.5, {}, [], [1, { a: [] }], base);
  const edits = fc.array(fc.tuple(fc.array(key, { minLength: 1, maxLength: 4 }), value), {
    maxLength: 6,
  });
  const property = fc.property(edits, fc.boolean(), (steps, isWindows) => {
    let text = isWindows ? TEXT.replaceAll('\n', '\r\n') : TEXT;
    let document = base;
    for (const [path, each] of steps) {
      const next = withValue(document, path, each);
      text = textWith(text, document, next);
      document = next;
      expect(stringifyJson(documentOf(text))).toBe(stringifyJson(document));
    }
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});

test('edits of different settings are both kept, and what is unchanged is the same object', () => {
  const mine = withValue(withValue(base, URL_PATH, '/b'), ['layout', 'list'], [1, 1]);
  const theirs = documentOf(TEXT.replace('"y"', '"z"').replace('[0, 0]', '[2, 2]'));
  const { document, conflicts } = merge(base, mine, theirs, 'mine');
  expect(conflicts).toEqual([]);
  expect(stringifyJson(document)).toBe(stringifyJson(mine).replace('"y"', '"z"'));
  expect(fieldsAt(document, ['blocks', 'list'])).toBe(fieldsAt(mine, ['blocks', 'list']));
});

test('one setting changed twice, or changed and removed, is a conflict', () => {
  const theirs = withValue(base, URL_PATH, '/c');
  const changed = merge(base, withValue(base, URL_PATH, '/b'), theirs, 'theirs');
  expect(changed).toEqual({
    document: theirs,
    conflicts: [{ path: URL_PATH, mine: '/b', theirs: '/c' }],
  });
  const renamed = merge(base, withKeyRenamed(base, ['blocks'], 'list', 'api'), theirs, 'theirs');
  expect(renamed.conflicts).toMatchObject([{ path: ['blocks', 'list'], mine: undefined }]);
});
