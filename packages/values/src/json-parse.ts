import { ExactNumber, parseNumber } from './exact-number.ts';
import { isJsonDeeperThan } from './json-depth.ts';
import { parseExactly } from './json-exact.ts';
import { DEFAULT_LIMITS, tooDeep } from './limits.ts';
import { isFields, type Value } from './value.ts';

const BARE_HUGE_EXPONENT = /\d[eE][+-]?\d{3,}(?:[\s,\]}]|$)/;
/** A double holds any 15 digits, so only a longer run of them can be rounded. */
const LONG_RUN = 16;
/** Each level costs `JSON.parse` about 100 bytes, so a longer text has its depth checked first. */
const LONGEST_PARSED_UNCHECKED = 2 ** 21;

/**
 * Parses JSON without losing a digit. Throws a `SyntaxError` for text that is not JSON, and a
 * `DataError` for nesting past the limit.
 */
export function parseJson(text: string, nesting = DEFAULT_LIMITS.nesting): Value {
  if (text.length > LONGEST_PARSED_UNCHECKED && isJsonDeeperThan(nesting, text)) {
    throw tooDeep(nesting);
  }
  if (mayHoldLongNumber(text)) return parseExactly(text, nesting);
  const value: Value = JSON.parse(text);
  const mayBeOutOfRange =
    hasExtremeNumber(value, nesting, nesting) && BARE_HUGE_EXPONENT.test(text);
  return mayBeOutOfRange ? parseExactly(text, nesting) : value;
}

/** Finds what `1e400` or `1e-400` would have been read as, and checks the depth on the way. */
function hasExtremeNumber(value: Value | undefined, levels: number, nesting: number): boolean {
  if (typeof value === 'number') return Math.abs(value) < 1e-300 || !Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return false;
  if (levels <= 0) throw tooDeep(nesting);
  let found = false;
  if (Array.isArray(value)) {
    for (const item of value) if (hasExtremeNumber(item, levels - 1, nesting)) found = true;
  } else if (isFields(value)) {
    for (const key in value) {
      const member = value[key];
      if (typeof member !== 'string' && hasExtremeNumber(member, levels - 1, nesting)) found = true;
    }
  }
  return found;
}

/** Any long run of digits covers one of every sixteen characters, so only those are looked at. */
function mayHoldLongNumber(text: string): boolean {
  for (let at = LONG_RUN - 1; at < text.length; at += LONG_RUN) {
    if (!isDigitAt(text, at)) continue;
    // A long run through here also reaches half its length to one side.
    if (!isDigitAt(text, at - LONG_RUN / 2) && !isDigitAt(text, at + LONG_RUN / 2)) continue;
    let start = at;
    let end = at + 1;
    while (isDigitAt(text, start - 1)) start--;
    while (isDigitAt(text, end)) end++;
    if (end - start < LONG_RUN) continue;
    const isQuoted = text[start - 1] === '"' || text[end] === '"';
    const hasExponent = text[end] === 'e' || text[end] === 'E';
    if (!isQuoted && (hasExponent || parseNumber(text.slice(start, end)) instanceof ExactNumber)) {
      return true;
    }
    at = end - 1;
  }
  return false;
}

/** A decimal point counts too. */
function isDigitAt(text: string, at: number): boolean {
  const code = at >= 0 && at < text.length ? String.prototype.charCodeAt.call(text, at) : 0;
  return (code >= 48 && code <= 57) || code === 46;
}
