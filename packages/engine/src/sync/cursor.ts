import {
  compareNumbers,
  DataError,
  excerpt,
  ISO_TIME,
  isNumeric,
  type Numeric,
  parseNumber,
  readInstant,
  textOf,
  type Value,
} from '@millrace/kit';

export const CURSOR_KINDS = ['time', 'unixSeconds', 'unixMillis', 'number'] as const;
export type CursorKind = (typeof CURSOR_KINDS)[number];

/** The commonest spelling, which `Date.parse` reads as it stands. */
const UTC_MILLISECONDS = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{3})?Z$/;

const DEFAULT_TIME_LOOKBACK = 300;

export function isCursorKind(kind: string | null | undefined): kind is CursorKind {
  return kind === 'time' || kind === 'unixSeconds' || kind === 'unixMillis' || kind === 'number';
}

export function kindOfCursor(value: Value): CursorKind {
  return numberIn(value) === undefined ? 'time' : 'number';
}

/**
 * A cursor as a double: milliseconds for a time. Two cursors may round to one position, but never
 * change order, so a range of positions is safe to filter by.
 */
export function positionOf(value: Value, kind: CursorKind): number {
  const position = kind === 'time' ? timePosition(value) : Number(`${numberIn(value)}`);
  if (Number.isFinite(position)) return kind === 'unixSeconds' ? position * 1000 : position;
  const wanted = kind === 'time' ? 'an ISO 8601 time such as 2026-01-31T09:30:00Z' : 'a number';
  throw new DataError(`${excerpt(value)} is not ${wanted}.`);
}

function timePosition(value: Value): number {
  if (typeof value !== 'string') return Number.NaN;
  if (UTC_MILLISECONDS.test(value)) return Date.parse(value);
  const instant = readInstant(value);
  return instant ? instant.milliseconds + Number(`0.${instant.fraction}`) * 1000 : Number.NaN;
}

function numberIn(value: Value): Numeric | undefined {
  if (isNumeric(value)) return value;
  return typeof value === 'string' ? parseNumber(value) : undefined;
}

/** For two cursors at one position: whether the first is the later, by every digit. */
export function isExactlyLater(value: Value, other: Value, kind: CursorKind): boolean {
  const exact = (cursor: Value) =>
    numberIn(kind === 'time' ? `0.${ISO_TIME.exec(textOf(cursor))?.[5] ?? 0}` : cursor) ?? 0;
  return value !== other && compareNumbers(exact(value), exact(other)) > 0;
}

export function defaultLookback(kind: CursorKind): number {
  return kind === 'number' ? 0 : DEFAULT_TIME_LOOKBACK;
}

/** An earlier cursor, spelled as the source spells them. `amount` is seconds for a time. */
export function cursorBefore(value: Value, amount: number, kind: CursorKind): Value {
  if (amount === 0) return value;
  const text = textOf(value);
  if (kind === 'time') return timeBefore(text, amount);

  const step = kind === 'unixMillis' ? amount * 1000 : amount;
  const earlier = /^-?\d+$/.test(text)
    ? `${BigInt(text) - BigInt(step)}`
    : `${Math.floor(Number(text) - step)}`;
  return typeof value === 'string' ? earlier : (parseNumber(earlier) ?? earlier);
}

/** Moves the clock reading, and leaves the fraction and the zone as they are. */
function timeBefore(text: string, seconds: number): string {
  const [, date, separator, minute = '00:00', second] = ISO_TIME.exec(text) ?? [];
  const clock = Date.parse(`${date}T${minute}${second ?? ':00'}Z`);
  const earlier = new Date(clock - seconds * 1000).toISOString().replace('T', separator ?? 'T');
  const length = separator === undefined ? 10 : 16 + (second?.length ?? 0);
  return earlier.slice(0, length) + text.slice(length);
}
