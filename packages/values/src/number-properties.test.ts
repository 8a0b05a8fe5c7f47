import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareNumbers, parseNumber } from './exact-number.ts';
import { parseJson } from './json-parse.ts';
import { stringifyJson } from './json-stringify.ts';

const seeded = { seed: 1, numRuns: 3000 };
/** More than the decimals of any number here, so that each is whole once scaled. */
const SCALE = 500;

const digits = fc.string({
  unit: fc.constantFrom(...'00159'),
  minLength: 1,
  maxLength: 22,
  size: 'max',
});
const decimal = fc
  .tuple(
    fc.constantFrom('', '-'),
    digits.map((whole) => `${BigInt(whole)}`),
    fc.oneof(
      fc.constant(''),
      digits.map((fraction) => `.${fraction}`),
    ),
    fc.oneof(
      fc.constant(''),
      fc.integer({ min: -400, max: 400 }).map((power) => `e${power}`),
    ),
  )
  .map((parts) => parts.join(''));

/** The reference: a decimal's exact value, times ten to the power of `SCALE`. */
function scaled(text: string): bigint {
  const [mantissa = '', power = '0'] = text.split('e');
  const [whole = '', fraction = ''] = mantissa.split('.');
  return BigInt(whole + fraction) * 10n ** BigInt(SCALE + Number(power) - fraction.length);
}

test('any decimal keeps its value, wherever it stands in JSON', () => {
  const property = fc.property(decimal, fc.nat(17), (text, padding) => {
    const written = stringifyJson(parseJson(`${' '.repeat(padding)}[${text}]`));
    expect(scaled(written.slice(1, -1))).toBe(scaled(text));
  });
  fc.assert(property, seeded);
});

test('decimals compare by their exact values', () => {
  const neighbours = decimal.map((text) => [text, text.replace(/\d(?=e|$)/, '1')]);
  const property = fc.property(fc.oneof(fc.tuple(decimal, decimal), neighbours), (texts) => {
    const [left = 0, right = 0] = texts.map(parseNumber);
    const [exactLeft = 0n, exactRight = 0n] = texts.map(scaled);
    expect(compareNumbers(left, right) + 0).toBe(
      Number(exactLeft > exactRight) - Number(exactLeft < exactRight),
    );
  });
  fc.assert(property, seeded);
});
