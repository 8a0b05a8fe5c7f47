import { ExactNumber } from './exact-number.ts';
import { stringifyJson } from './json-stringify.ts';
import type { Value } from './value.ts';

/** A value as text, with every digit: null and missing are empty, lists and objects are JSON. */
export function textOf(value: Value | undefined): string {
  if (typeof value === 'string') return value;
  if (value === undefined || value === null) return '';
  if (typeof value !== 'object' || value instanceof ExactNumber) return String(value);
  return stringifyJson(value);
}

/** Keys compare by their text, so `1` matches `"1"` but not `"01"`. Null is no key. */
export function keyOf(value: Value | undefined): string | undefined {
  return value === undefined || value === null ? undefined : textOf(value);
}

/** Missing, null, or text with nothing but spaces. 0 and false are values. */
export function isBlank(value: Value | undefined): boolean {
  return typeof value === 'string' ? value.trim() === '' : value === undefined || value === null;
}

/** Whether two values have the same JSON, and so their fields in the same order. */
export function isSame(one: Value | undefined, other: Value | undefined): boolean {
  if (one === other) return true;
  return one !== undefined && other !== undefined && stringifyJson(one) === stringifyJson(other);
}

const MARKUP_ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** A value as text that is safe inside HTML or XML, and inside a quoted attribute. */
export function escapeMarkup(value: Value | undefined): string {
  return textOf(value).replace(/[&<>"']/g, (character) => MARKUP_ESCAPES[character] ?? character);
}

/** A value as it appears inside a message: JSON, cut short. */
export function excerpt(value: Value | undefined, length = 120): string {
  if (value === undefined) return 'nothing';
  return cutShort(stringifyJson(value), length);
}

export function cutShort(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
