import { decimalOf, ExactNumber, type Numeric, parseNumber } from '@millrace/kit';
import Big from 'big.js';

/** A sum holds every digit between its terms', so `1e999999999` would take all memory. */
export const MOST_EXPONENT = 1000;
/** What a double can tell apart. */
const DOUBLE_DIGITS = 17;
const MILLION = 1e6;
/** A decimal of up to 15 digits is the only one so short that gives its double. */
const SHORT_DECIMALS_END = 1e15;
const BYTES_PER_DIGIT = 8;
const BYTES_PER_DECIMAL = 48;

const Decimal = Big();

export function canBeSummed(value: Numeric): boolean {
  return typeof value === 'number' || Math.abs(decimalOf(`${value}`).exponent) <= MOST_EXPONENT;
}

/** Adds numbers as the decimals that they are written as, so 0.1 and 0.2 make 0.3. */
export class ExactSums {
  /** Whole numbers and short decimals are added in these while that is exact, as it is far quicker. */
  readonly #wholes: number[] = [];
  readonly #millionths: number[] = [];
  readonly #rests = new Map<number, Big>();

  /** Adds a slot for another sum. */
  open(): void {
    this.#wholes.push(0);
    this.#millionths.push(0);
  }

  /** Gives roughly the bytes by which the sum grew. */
  add(slot: number, value: Numeric): number {
    if (typeof value === 'number' && this.#addQuickly(slot, value)) return 0;
    const before = this.#rests.get(slot);
    const rest = new Decimal(`${value}`).plus(before ?? 0);
    this.#rests.set(slot, rest);
    return bytesOf(rest) - bytesOf(before);
  }

  #addQuickly(slot: number, value: number): boolean {
    if (Number.isSafeInteger(value)) return addIfExact(this.#wholes, slot, value);
    const millionths = Math.round(value * MILLION);
    const isShort = Math.abs(millionths) < SHORT_DECIMALS_END && millionths / MILLION === value;
    return isShort && addIfExact(this.#millionths, slot, millionths);
  }

  total(slot: number): Numeric {
    const whole = this.#wholes[slot] ?? 0;
    const millionths = this.#millionths[slot] ?? 0;
    const rest = this.#rests.get(slot);
    if (!rest && millionths === 0) return whole;
    if (!rest && Math.abs(whole) * MILLION + Math.abs(millionths) < SHORT_DECIMALS_END) {
      return (whole * MILLION + millionths) / MILLION;
    }
    const quick = new Decimal(millionths).times(1 / MILLION).plus(whole);
    return numberOf(quick.plus(rest ?? 0));
  }

  /** Exact if the division ends. If not, a double, or as many digits as a longer total has. */
  dividedBy(slot: number, count: number): Numeric {
    const total = this.total(slot);
    const dividend = new Decimal(`${total}`);
    const digits = Math.max(dividend.c.length, dividend.e + 1, DOUBLE_DIGITS);
    Decimal.DP = digits - dividend.e + 2 * DOUBLE_DIGITS;
    const quotient = dividend.div(count);
    if (quotient.times(count).eq(dividend)) return numberOf(quotient);
    return total instanceof ExactNumber ? numberOf(quotient.prec(digits)) : quotient.toNumber();
  }
}

function addIfExact(sums: number[], slot: number, term: number): boolean {
  const sum = (sums[slot] ?? 0) + term;
  if (!Number.isSafeInteger(sum)) return false;
  sums[slot] = sum;
  return true;
}

function bytesOf(decimal: Big | undefined): number {
  return decimal ? BYTES_PER_DECIMAL + decimal.c.length * BYTES_PER_DIGIT : 0;
}

function numberOf(decimal: Big): Numeric {
  const text = decimal.toFixed();
  return parseNumber(text) ?? new ExactNumber(text);
}
