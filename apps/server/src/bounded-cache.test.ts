import { expect, test } from 'vitest';
import { BoundedCache } from './bounded-cache.ts';

test('entries whose time is up go when another comes, though nobody asks for them', () => {
  let now = 0;
  const cache = new BoundedCache<number>({ size: 100, milliseconds: 10 }, { now: () => now });
  for (; now < 50; now++) cache.set(`${now}`, now);
  // With the clock set back, whatever is still held would be given.
  now = 0;
  expect([cache.get('39'), cache.get('40'), cache.get('49')]).toEqual([undefined, 40, 49]);
});
