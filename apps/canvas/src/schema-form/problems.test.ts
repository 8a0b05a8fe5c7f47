import { expect, test } from 'vitest';
import { onlyAsksForValue, sortProblems, wordProblems } from './problems.ts';

test('a problem goes to the longest key that its setting starts with', () => {
  const { byKey, rest } = sortProblems(
    [
      { setting: 'owner', message: 'one' },
      { setting: 'owner.name', message: 'two' },
      { setting: 'owner.email.0', message: 'three' },
      { setting: 'owners', message: 'four' },
      { message: 'five' },
    ],
    ['owner', 'owner.name'],
  );
  expect(wordProblems(byKey.get('owner') ?? [])).toBe('one\nemail.0: three');
  expect(wordProblems(byKey.get('owner.name') ?? [])).toBe('two');
  expect(wordProblems(rest)).toBe('owners: four\nfive');
});

test('a requirement with a reason is more than a request for a value', () => {
  expect(onlyAsksForValue({ message: 'It is required.' })).toBe(true);
  expect(onlyAsksForValue({ message: 'It is required. It can be "set" or "reset".' })).toBe(true);
  expect(onlyAsksForValue({ message: 'It is required when "manyMatches" is "list".' })).toBe(false);
});
