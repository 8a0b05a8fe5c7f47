import { requestExactEncoding } from './exact-encoding.ts';

/** Whole, and past 2^53 by its length alone, as most 64-bit ids are. */
const LONG_ID = /^[1-9]\d{16,}$/;
const DECIMAL = /^(-?)(\d+)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;

/** A decimal as `sign × 0.digits × 10^exponent`, with no zero at either end of `digits`. */
interface Decimal {
  sign: number;
  digits: string;
  exponent: number;
}

/** A number that a double would round. It keeps the text that it was read from. */
export class ExactNumber {
  // Private, so that a formula sees no fields inside a number.
  readonly #text: string;

  /** Prefer `parseNumber`, which gives a plain number whenever that loses nothing. */
  constructor(text: string) {
    this.#text = LONG_ID.test(text) ? text : withoutLeadingZeros(text);
  }

  toString(): string {
    return this.#text;
  }

  /** `JSON.stringify` can only write these digits as text; `stringifyJson` writes a number. */
  toJSON(): string {
    requestExactEncoding();
    return this.#text;
  }
}

function withoutLeadingZeros(text: string): string {
  if (!DECIMAL.test(text)) throw new TypeError(`"${text}" is not a number`);
  return text.replace(/^(-?)0+(?=\d)/, '$1');
}

export function isLongId(text: string): boolean {
  return text.length > 16 && LONG_ID.test(text);
}

export type Numeric = number | ExactNumber;

export function isNumeric(value: unknown): value is Numeric {
  return typeof value === 'number' || value instanceof ExactNumber;
}

/** Reads decimal text such as `-12.5e3` without losing a digit. Anything else is `undefined`. */
export function parseNumber(text: string): Numeric | undefined {
  if (isLongId(text)) return new ExactNumber(text);
  if (!DECIMAL.test(text)) return undefined;
  const number = Number(text);
  const isShort = text.length <= 15 && Math.abs(number) < 1e15 && Math.abs(number) > 1e-15;
  if (isShort) return number;
  const survives = Number.isFinite(number) && compareDecimals(text, String(number)) === 0;
  // Past 2^53 a whole number may print back the same and still round in the next addition.
  const isLongInteger = !Number.isSafeInteger(number) && /^-?\d+$/.test(text);
  return survives && !isLongInteger ? number : new ExactNumber(text);
}

/** Negative, zero or positive as `left` is less than, equal to or greater than `right`. */
export function compareNumbers(left: Numeric, right: Numeric): number {
  if (typeof left === 'number' && typeof right === 'number') return Math.sign(left - right);
  return compareDecimals(String(left), String(right));
}

function compareDecimals(leftText: string, rightText: string): number {
  if (leftText === rightText) return 0;
  if (leftText.length === rightText.length && isLongId(leftText) && isLongId(rightText)) {
    return leftText < rightText ? -1 : 1;
  }
  const left = decimalOf(leftText);
  const right = decimalOf(rightText);
  if (left.sign !== right.sign) return Math.sign(left.sign - right.sign);
  if (left.exponent !== right.exponent) {
    return left.sign * Math.sign(left.exponent - right.exponent);
  }
  if (left.digits === right.digits) return 0;
  return left.digits < right.digits ? -left.sign : left.sign;
}

export function decimalOf(text: string): Decimal {
  const [, minus, whole = '', fraction = '', exponent = '0'] = DECIMAL.exec(text) ?? [];
  const all = whole + fraction;
  const start = all.search(/[1-9]/);
  if (start === -1) return { sign: 0, digits: '', exponent: 0 };
  let end = all.length;
  while (all[end - 1] === '0') end--;
  return {
    sign: minus ? -1 : 1,
    digits: all.slice(start, end),
    exponent: whole.length - start + Number(exponent),
  };
}
