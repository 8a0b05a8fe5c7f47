import { expect, test } from 'vitest';
import { steady } from './sampled.ts';

const preview = (id: number, run: string, day = 1) => [
  { record: { id }, variables: { run: { id: run }, input: { day } } },
];

test('samples are the same list for as long as only their run differs', () => {
  const first = preview(1, 'a');
  expect(steady(first)).toBe(first);
  expect(steady(preview(1, 'b'))).toBe(first);
  expect(steady(preview(2, 'b'))).not.toBe(first);
  expect(steady(preview(1, 'b', 2))).not.toBe(first);
});
