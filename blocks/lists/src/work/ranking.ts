import {
  type BlockContext,
  DataError,
  excerpt,
  type FieldPath,
  isNumeric,
  type Numeric,
  parseNumber,
  readInstant,
  textOf,
  type Value,
} from '@millrace/kit';
import { SortKey } from '@millrace/kit/spill';
import type { Comparison } from '../settings.ts';

/** The first byte of a value's part of a key. Reversed, each is still below `BLANK`. */
const NUMBER = 1;
const TIME = 2;
const TEXT = 3;
const BLANK = 255;

const KIND_NAMES = new Map([
  [NUMBER, 'numbers'],
  [TIME, 'times'],
  [TEXT, 'text'],
]);

/** As text these would fall in a wrong order, and what they mean depends on the country. */
const LOCAL_DATE = /^\d{1,2}(?:([./-])\d{1,2}\1\d{4}|\/\d{1,2}\/\d\d)(?:[ ,T]|$)/;
const LOCAL_NUMBER = /^-?(?:(?:\d+|\d{1,3}(?:\.\d{3})+),\d+|\d{1,3}(?:,\d{3})+(?:\.\d+)?)$/;

export function isBlank(value: Value | undefined): value is undefined | null | '' {
  return value === undefined || value === null || value === '';
}

export function numberIn(value: Value) {
  if (typeof value === 'string') return parseNumber(value);
  return isNumeric(value) ? value : undefined;
}

export function notANumber(path: string, value: Value): DataError {
  return new DataError(
    `The field "${path}" is ${excerpt(value)}, which is not a number such as -1234.5. Give it a type where it is read.`,
  );
}

/** A double stands for itself. Any other value has the text of its sort key. */
export type Rank = number | string;

const rankKey = new SortKey();

export function isAhead(rank: Rank, other: Rank, isDescending: boolean): boolean {
  if (typeof rank === 'number' && typeof other === 'number') {
    return isDescending ? rank > other : rank < other;
  }
  return keyTextOf(rank, isDescending) < keyTextOf(other, isDescending);
}

function keyTextOf(rank: Rank, isDescending: boolean): string {
  if (typeof rank === 'string') return rank;
  rankKey.clear().byte(NUMBER).number(rank);
  return (isDescending ? rankKey.reverseFrom(0) : rankKey).toString();
}

/** Puts the values of one field in order. */
export class Ranking {
  #firstKind: number | undefined;
  #hasWarned = false;

  constructor(
    private readonly field: FieldPath,
    private readonly as: Comparison,
    private readonly context: Pick<BlockContext, 'warn'>,
  ) {}

  /** Empty text has a rank only among text. */
  hasRank(value: Value | undefined): value is Value {
    return !isBlank(value) || (value === '' && this.as === 'text');
  }

  /** Adds the record's value to a key. One with no rank comes last in either direction. */
  write(record: Value, key: SortKey, isDescending: boolean): void {
    const value = this.field.read(record);
    if (this.hasRank(value)) this.#writeRanked(value, this.#numberIn(value), key, isDescending);
    else key.byte(BLANK);
  }

  /** For a value that has one. */
  rankOf(value: Value, isDescending: boolean): Rank {
    const number = this.#numberIn(value);
    if (typeof number === 'number') {
      this.#noteKind(NUMBER);
      // Minus zero would come back from a spill as zero.
      return number || 0;
    }
    this.#writeRanked(value, number, rankKey.clear(), isDescending);
    return rankKey.toString();
  }

  #numberIn(value: Value): Numeric | undefined {
    return this.as === 'auto' || this.as === 'number' ? numberIn(value) : undefined;
  }

  #writeRanked(value: Value, number: Numeric | undefined, key: SortKey, isDescending: boolean) {
    const start = key.length;
    if (number !== undefined) key.byte(NUMBER).number(number);
    this.#noteKind(number === undefined ? this.#writeNonNumber(value, key) : NUMBER);
    if (isDescending) key.reverseFrom(start);
  }

  #writeNonNumber(value: Value, key: SortKey): number {
    const { as, field } = this;
    if (as === 'number') throw notANumber(field.path, value);

    const instant = as !== 'text' && typeof value === 'string' ? readInstant(value) : undefined;
    if (instant) {
      key.byte(TIME).double(instant.milliseconds).text(withoutLastZeros(instant.fraction));
      return TIME;
    }
    if (as === 'time') {
      throw new DataError(
        `The field "${field.path}" is ${excerpt(value)}, which is not an ISO 8601 time such as 2026-01-31T09:30:00Z. Give it a type where it is read.`,
      );
    }
    const text = textOf(value);
    if (as === 'auto' && (LOCAL_DATE.test(text) || LOCAL_NUMBER.test(text))) {
      throw new DataError(
        `The field "${field.path}" is ${excerpt(value)}, which as text would be put in a wrong order. Give it a type where it is read, or set "as" to "text".`,
      );
    }
    key.byte(TEXT).text(text);
    return TEXT;
  }

  /** Among numbers, a cell such as `n/a` would otherwise pass unnoticed as the highest. */
  #noteKind(kind: number): void {
    this.#firstKind ??= kind;
    if (kind === this.#firstKind || this.#hasWarned) return;
    this.#hasWarned = true;
    this.context.warn(
      `The field "${this.field.path}" holds both ${KIND_NAMES.get(this.#firstKind)} and ${KIND_NAMES.get(kind)}. Numbers count as lowest, then times, then text. Set "as" to say how they compare.`,
    );
  }
}

function withoutLastZeros(digits: string): string {
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return digits.slice(0, end);
}
