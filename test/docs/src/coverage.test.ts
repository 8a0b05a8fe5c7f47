import { expect, test } from 'vitest';
import { examplesOf, kindOf } from './coverage.ts';
import { parsePage } from './manual.ts';

test('every example has a test, or is marked as a fragment', () => {
  expect(examplesOf(undefined).map(({ place }) => place)).toEqual([]);
});

test.each([
  ['python', undefined],
  ['js', undefined],
  ['text output', undefined],
  ['', undefined],
  ['python fragment', 'fragment'],
])('a block fenced as "%s", on a page that is not followed, is %s', (fence, kind) => {
  const page = parsePage('new.md', `\`\`\`${fence}\nx\n\`\`\``);
  expect(page.examples.map((example) => kindOf(example, page))).toEqual([kind]);
});
