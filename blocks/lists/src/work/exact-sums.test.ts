import Big from 'big.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ExactSums } from './exact-sums.ts';

const terms = fc.oneof(
  fc.maxSafeInteger(),
  fc.integer({ min: -1000, max: 1000 }),
  fc
    .tuple(fc.oneof(fc.integer(), fc.maxSafeInteger()), fc.nat(8))
    .map(([digits, places]) => Number(`${digits}e-${places}`)),
  fc.constantFrom(999_999_999.999999, -999_999_999.999999, 0.1, 1e21, 5e-324),
);

test('a sum is that of the decimals, whichever way each term is added', () => {
  fc.assert(
    fc.property(fc.array(terms, { maxLength: 30, size: 'max' }), (values) => {
      const sums = new ExactSums();
      sums.open();
      let expected = new Big(0);
      for (const value of values) {
        sums.add(0, value);
        expected = expected.plus(`${value}`);
        expect(new Big(`${sums.total(0)}`).toFixed()).toBe(expected.toFixed());
      }
    }),
    { seed: 20270104, numRuns: 300 },
  );
});
