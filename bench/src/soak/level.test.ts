import { expect, test } from 'vitest';
import { growthIn } from './level.ts';
import type { Usage } from './usage.ts';

const STEADY: Usage = {
  serverMegabytes: 100,
  workerMegabytes: 300,
  serverHandles: 40,
  workerHandles: 100,
  workers: 4,
  homeMegabytes: 8,
};

const samples = (changeAt: (position: number) => Partial<Usage>) =>
  Array.from({ length: 30 }, (_, position) => ({ ...STEADY, ...changeAt(position) }));

test('warming up, a dip and a late peak are not growth', () => {
  const dipping = (at: number) => ({ serverMegabytes: at >= 12 && at < 18 ? 80 : 100 });
  expect(growthIn(samples(dipping))).toEqual([]);
  expect(growthIn(samples((at) => ({ serverMegabytes: Math.min(100, at * 10) })))).toEqual([]);
  expect(growthIn(samples((at) => ({ workers: at === 28 ? 9 : 4 })))).toEqual([]);
});

test('a steady rise is growth', () => {
  expect(growthIn(samples((at) => ({ serverHandles: 40 + at })))).toEqual([
    'Server handles grew from 56 to 66.',
  ]);
});

test('no samples are not taken for level ones', () => {
  expect(growthIn([])).toEqual(['There are too few samples to compare.']);
});
