import { expect, test } from 'vitest';
import { safeLengthFor } from './safe-length.ts';

test.each([
  /^(a+)+$/,
  /^(a|a)*$/,
  /^(?:a|A)*$/i,
  /^(\w+\s?)*$/,
  /^(a*)*b/,
  /^(?:[^\0-\u0500]|[\u0600-\u0700])+$/,
  /(?=(a+)+b)/,
  /^(a?){40}a{40}$/,
])('%s can take for ever on a short text', (regex) => {
  expect(safeLengthFor(regex)).toBeLessThan(30);
});

test.each([
  [/a.*b.*c.*d/, 50, 200],
  [/^[^@\s]+@[^@\s]+\.[^@\s]+$/, 500, 2000],
  [/^[\w.]+@\w+(?:\.\w+)+$/, 10_000, 50_000],
  [/"(?:[^"\\]|\\.)*"/, 10_000, 50_000],
  [/\s+$/, 10_000, 50_000],
  [/cat|dog/, 10_000_000, 1e9],
])('%s needs no timer for %d characters, but does for %d', (regex, short, long) => {
  expect(safeLengthFor(regex)).toBeGreaterThan(short);
  expect(safeLengthFor(regex)).toBeLessThan(long);
});
