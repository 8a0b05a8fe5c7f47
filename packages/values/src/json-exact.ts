import { ExactNumber, isLongId, parseNumber } from './exact-number.ts';
import { setField } from './fields.ts';
import { closingQuote } from './json-depth.ts';
import { tooDeep } from './limits.ts';
import type { Value } from './value.ts';

/*
 * A number that a double would round goes through `JSON.parse` as a string that starts with a
 * mark. A real string that starts with the mark gets a second one. JSON spells it in only one way.
 */
const MARK = 0;
const WRITTEN_MARK = '\\u0000';

const QUOTE = 34;
const MINUS = 45;
const BACKSLASH = 92;
const LEADING_ZERO = /^-?0\d/;
const COLON_AHEAD = /\s*:/y;
/** The length of `1e400`. */
const SHORTEST_ROUNDED = 5;

/** Slower than `JSON.parse`, and so for text that may hold such a number. */
export function parseExactly(text: string, nesting: number): Value {
  let marked: Value;
  try {
    marked = JSON.parse(withMarks(text));
  } catch (error) {
    // This throws too, and quotes the text as it was written.
    JSON.parse(text);
    throw error;
  }
  return withoutMarks(marked, nesting, nesting);
}

/** Text that is not JSON stays so: a number with a leading zero, or as a key, is left alone. */
function withMarks(text: string): string {
  let marked = '';
  let copied = 0;
  for (let at = 0, end = 1; at < text.length; at = end++) {
    const code = codeAt(text, at);
    if (code === QUOTE) {
      end = closingQuote(text, at) + 1;
      const looksMarked =
        codeAt(text, at + 1) === BACKSLASH && text.startsWith(WRITTEN_MARK, at + 1);
      if (!looksMarked || endsKey(text, end)) continue;
      marked += text.slice(copied, at + 1) + WRITTEN_MARK;
      copied = at + 1;
    } else if (code === MINUS || isDigit(code)) {
      while (end < text.length && isOfNumber(codeAt(text, end))) end++;
      if (end - at < SHORTEST_ROUNDED) continue;
      const token = text.slice(at, end);
      if (!wouldBeRounded(token) || endsKey(text, end)) continue;
      marked += `${text.slice(copied, at)}"${WRITTEN_MARK}${token}"`;
      copied = end;
    }
  }
  return marked + text.slice(copied);
}

const codeAt = (text: string, at: number) => String.prototype.charCodeAt.call(text, at);
const isDigit = (code: number) => code >= 48 && code <= 57;
const NUMBER_SIGNS = [...'.eE+-'].map((sign) => sign.charCodeAt(0));
const isOfNumber = (code: number) => isDigit(code) || NUMBER_SIGNS.includes(code);

function wouldBeRounded(token: string): boolean {
  return (
    isLongId(token) || (parseNumber(token) instanceof ExactNumber && !LEADING_ZERO.test(token))
  );
}

function endsKey(text: string, end: number): boolean {
  COLON_AHEAD.lastIndex = end;
  return COLON_AHEAD.test(text);
}

function withoutMarks(value: Value, levels: number, nesting: number): Value {
  if (typeof value === 'string') {
    if (value === '' || codeAt(value, 0) !== MARK) return value;
    return codeAt(value, 1) === MARK ? value.slice(1) : new ExactNumber(value.slice(1));
  }
  if (typeof value !== 'object' || value === null || value instanceof ExactNumber) return value;
  if (levels <= 0) throw tooDeep(nesting);
  if (Array.isArray(value)) return value.map((item) => withoutMarks(item, levels - 1, nesting));
  for (const key in value) {
    const member = value[key] ?? null;
    const restored = withoutMarks(member, levels - 1, nesting);
    if (restored !== member) setField(value, key, restored);
  }
  return value;
}
