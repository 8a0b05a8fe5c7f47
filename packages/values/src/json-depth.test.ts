import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isJsonDeeperThan } from './json-depth.ts';
import { parseJson } from './json-parse.ts';

function depthOf(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  return 1 + Math.max(0, ...Object.values(value).map(depthOf));
}

test('the depth of any JSON is that of its value, whatever its strings hold', () => {
  const json = fc.json({ stringUnit: fc.constantFrom(...'a"\\[]{}') });
  const property = fc.property(json, fc.nat(4), (text, levels) => {
    expect(isJsonDeeperThan(levels, text)).toBe(depthOf(JSON.parse(text)) > levels);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a long text is refused for its depth before it is parsed', () => {
  expect(() => parseJson('['.repeat(3_000_000))).toThrow('"limits.nesting"');
  expect(() => parseJson(`Not JSON ${'['.repeat(3_000_000)}`)).toThrow(SyntaxError);
});
