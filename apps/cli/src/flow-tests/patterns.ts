/* How what a test has written is held against what happened. */
import {
  entriesOf,
  fieldsFrom,
  getField,
  isFields,
  isSame,
  keysOf,
  type Value,
} from '@millrace/kit';

/** In a text it stands for any characters, and alone for any value. It is also a secret's mask. */
export const ANYTHING = '***';

/** `whole` needs every field, in order. `partial` looks only at the fields that are written. */
export type Strictness = 'whole' | 'partial';

export function textFits(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split(ANYTHING);
  const last = rest.pop();
  if (last === undefined) return text === pattern;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, position);
    if (found === -1) return false;
    position = found + piece.length;
  }
  return text.slice(position).endsWith(last);
}

/**
 * The actual value in the pattern's terms. It equals the pattern if it fits, and otherwise
 * differs only where it must, which makes it the thing to show in a diff or to write in an update.
 */
export function seenAs(pattern: Value | undefined, actual: Value, strictness: Strictness): Value {
  if (pattern === ANYTHING) return pattern;
  if (typeof pattern === 'string' && typeof actual === 'string') {
    return textFits(pattern, actual) ? pattern : actual;
  }
  if (Array.isArray(pattern) && Array.isArray(actual)) {
    return actual.map((item, at) => seenAs(pattern[at], item, strictness));
  }
  if (!isFields(pattern) || !isFields(actual)) return actual;
  const names = keysOf(strictness === 'whole' ? actual : pattern);
  return fieldsFrom(
    names.flatMap((name) => {
      const member = getField(actual, name);
      if (member === undefined) return [];
      return [[name, seenAs(getField(pattern, name), member, strictness)] as const];
    }),
  );
}

/** A pattern that fits both: the first, with `***` wherever the second differs. */
export function loosened(pattern: Value, other: Value): Value {
  if (isSame(pattern, seenAs(pattern, other, 'whole'))) return pattern;
  if (typeof pattern === 'string' && typeof other === 'string') return loosenedText(pattern, other);
  if (Array.isArray(pattern) && Array.isArray(other) && pattern.length === other.length) {
    return pattern.map((item, at) => loosened(item, other[at] ?? null));
  }
  if (!isFields(pattern) || !isFields(other)) return ANYTHING;
  return fieldsFrom(
    entriesOf(pattern).flatMap(([name, member]) => {
      const counterpart = getField(other, name);
      return counterpart === undefined ? [] : [[name, loosened(member, counterpart)] as const];
    }),
  );
}

/** An id, a time or a token is one word, so that no piece of it is kept by chance. */
const WORD = /([\w.:+*-]+)/;

function loosenedText(pattern: string, other: string): string {
  const [words, otherWords] = [pattern.split(WORD), other.split(WORD)];
  if (words.length !== otherWords.length) return ANYTHING;
  return words.map((word, at) => (textFits(word, otherWords[at] ?? '') ? word : ANYTHING)).join('');
}
