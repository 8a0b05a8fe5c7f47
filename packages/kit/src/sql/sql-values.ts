import {
  type BinaryValue,
  DataError,
  isBinary,
  isFields,
  type Numeric,
  parseNumber,
  stringifyJson,
  type Value,
} from '@millrace/values';

/** A value as a driver is given it. */
export type Bindable = null | boolean | string | Numeric | Buffer;

export const INT64_RANGE = ['-9223372036854775808', '9223372036854775807'] as const;

/** An object with more in it, such as an attachment's name, would lose that as bytes. */
export function isOnlyBytes(value: Value): value is BinaryValue {
  return isBinary(value) && Object.keys(value).length === 1;
}

export function bytesOf({ base64 }: BinaryValue): Buffer {
  // Node skips what it cannot read.
  if (/[^\w+/\s=-]|=\s*[^=\s]/.test(base64)) throw new DataError('Its "base64" is not base64.');
  return Buffer.from(base64, 'base64');
}

export function bytesValue(bytes: Buffer): BinaryValue {
  return { base64: bytes.toString('base64') };
}

/** Lists and objects are bound as JSON. */
export function bindableOf(value: Value): Bindable {
  if (isOnlyBytes(value)) return bytesOf(value);
  return Array.isArray(value) || isFields(value) ? stringifyJson(value) : value;
}

/** The number as a 64-bit integer, if it is one. */
export function int64Of(number: Numeric): bigint | undefined {
  if (typeof number === 'number' && Number.isSafeInteger(number)) return BigInt(number);
  const text = String(number);
  if (!/^-?\d{1,19}$/.test(text)) return undefined;
  const whole = BigInt(text);
  return BigInt.asIntN(64, whole) === whole ? whole : undefined;
}

/** A decimal without the zeros that its column pads it with. NaN and Infinity stay text. */
export function decimalValue(text: string): Value {
  return parseNumber(/^-?\d+\.\d*0$/.test(text) ? withoutTrailingZeros(text) : text) ?? text;
}

/** `2026-03-04 09:30:00.500+00` gives `2026-03-04T09:30:00.5Z`. What is not such a time stays. */
export function isoTime(text: string): string {
  const [, date, clock = '', zone] =
    /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d(?:\.\d+)?)(\+00|Z)?$/.exec(text) ?? [];
  return date ? `${date}T${withoutTrailingZeros(clock)}${zone ? 'Z' : ''}` : text;
}

export function withoutTrailingZeros(text: string): string {
  if (!text.includes('.')) return text;
  let end = text.length;
  while (text[end - 1] === '0') end--;
  return text.slice(0, text[end - 1] === '.' ? end - 1 : end);
}

/** The shortest decimal that gives the same 32-bit float: 0.1, not 0.10000000149011612. */
export function shortestFloat32(number: number): number {
  const float = Math.fround(number);
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(float.toPrecision(digits));
    if (Math.fround(short) === float) return short;
  }
  return Number(float.toPrecision(9));
}
