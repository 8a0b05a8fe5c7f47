import {
  compareNumbers,
  DataError,
  excerpt,
  isNumeric,
  type Numeric,
  parseNumber,
} from '@millrace/values';
import { define } from './define.ts';
import { anyNumber, anything, integer, list, number, oneOf, optional } from './parameters.ts';

/** Moves the decimal point in the digits themselves: 1.005 × 100 is 100.49999… as a double. */
function shifted(value: number, places: number): number {
  const [digits, exponent = '0'] = String(value).split('e');
  return Number(`${digits}e${Number(exponent) + places}`);
}

/** Thousands come in threes, or in twos before the last three as in India. */
const GROUPED = /^[+-]?\d{1,3}(?:[.,'’\s]\d{2,3})*[.,'’\s]\d{3}$/;

function readNumber(given: string, decimalMark: string): Numeric | undefined {
  const [whole = '', fraction, ...extra] = given.trim().split(decimalMark);
  if (extra.length > 0) return undefined;
  const digits = GROUPED.test(whole) ? whole.replace(/[^\d+-]/g, '') : whole;
  if (digits.includes('.')) return undefined;
  const joined = fraction === undefined ? digits : `${digits}.${fraction}`;
  return parseNumber(joined.replace(/^\+(?!-)/, '').replace(/^(-?)\./, '$10.'));
}

export const NUMBER_FUNCTIONS = [
  define({
    name: 'parseNumber',
    description:
      'Reads a number as people write it, with separators between thousands, and without losing a digit. The decimal mark is `.` unless `,` is given. Blank text gives null.',
    parameters: [anything('text'), optional(oneOf('decimalMark', ['.', ',']))],
    examples: [
      ['$parseNumber("1,234.50")', 1234.5],
      ['$parseNumber("1.234,50", ",")', 1234.5],
      ['$parseNumber("")', null],
    ],
    run(given, decimalMark = '.') {
      if (given === undefined || given === null || isNumeric(given)) return given;
      if (typeof given === 'string' && given.trim() === '') return null;
      const read = typeof given === 'string' ? readNumber(given, decimalMark) : undefined;
      if (read !== undefined) return read;
      throw new DataError(
        `${excerpt(given, 60)} is not a number with "${decimalMark}" as its decimal mark.`,
      );
    },
  }),
  define({
    name: 'asNumber',
    description:
      'A number, or text that `$parseNumber` reads as one. Anything else gives nothing, so a comparison with it never fails.',
    parameters: [anything('value')],
    examples: [['$asNumber("12.50") > 9', true], ['$asNumber("n/a")']],
    run(given) {
      if (typeof given === 'string') return readNumber(given, '.');
      return isNumeric(given) ? given : undefined;
    },
  }),
  define({
    name: 'roundHalfUp',
    description:
      'Rounds a half away from zero, as on an invoice. `$round` rounds it to the even neighbour.',
    parameters: [number('number'), optional(integer('decimals'))],
    examples: [
      ['$roundHalfUp(2.5)', 3],
      ['$roundHalfUp(-1.005, 2)', -1.01],
    ],
    run(value, decimals = 0) {
      const scaled = shifted(Math.abs(value), decimals);
      if (!Number.isFinite(scaled)) return value;
      const rounded = shifted(Math.round(scaled), -decimals);
      return value < 0 && rounded !== 0 ? -rounded : rounded;
    },
  }),
  define({
    name: 'clamp',
    description: 'The number, or the nearer bound if it lies outside them.',
    parameters: [anyNumber('number'), anyNumber('lowest'), anyNumber('highest')],
    examples: [['$clamp(120, 0, 100)', 100]],
    run(value, lowest, highest) {
      if (compareNumbers(lowest, highest) > 0) {
        throw new DataError(`The lowest bound, ${lowest}, is above the highest, ${highest}.`);
      }
      if (compareNumbers(value, lowest) < 0) return lowest;
      return compareNumbers(value, highest) > 0 ? highest : value;
    },
  }),
  define({
    name: 'median',
    description: 'The middle number of a list, or the mean of the middle two.',
    parameters: [list('numbers')],
    examples: [
      ['$median([9, 1, 4])', 4],
      ['$median([1, 2, 3, 10])', 2.5],
    ],
    run(items) {
      const unfit = items.find((item) => typeof item !== 'number');
      if (unfit !== undefined) {
        throw new DataError(`${excerpt(unfit, 60)} is not a number that it can calculate with.`);
      }
      const sorted = Float64Array.from(items, Number).sort();
      const below = sorted[Math.floor((sorted.length - 1) / 2)];
      const above = sorted[Math.floor(sorted.length / 2)];
      return below === undefined || above === undefined ? undefined : below / 2 + above / 2;
    },
  }),
];
