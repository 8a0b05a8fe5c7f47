import { type Datum, isList } from '../runtime/datum.ts';
import { stringOf } from '../runtime/string-of.ts';
import { isTruthy } from '../runtime/truth.ts';

/**
 * The usual case of a much-used function, without the library's check of its signature, which
 * costs more than the work. It gives `undefined` for any other case, and the full function runs.
 */
export type Shortcut = (first: Datum, second: Datum, third: Datum) => Datum;

const SURROGATE = /[\ud800-\udfff]/;
const IN_UTC = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z$/;
const YEAR_10000 = Date.UTC(10_000, 0);
const DECIMAL = /^-?\d{1,15}(?:\.\d+)?$/;

/** JSONata counts code points, which are JavaScript's units only while there is no surrogate. */
function isSimpleText(datum: Datum): datum is string {
  return typeof datum === 'string' && !SURROGATE.test(datum);
}

function isCount(datum: Datum): datum is number {
  return typeof datum === 'number' && datum >= 0 && Number.isInteger(datum);
}

function join(list: Datum, separator: Datum): Datum {
  if (!isList(list) || typeof separator !== 'string') return undefined;
  let joined: string | undefined;
  for (const item of list) {
    if (typeof item !== 'string') return undefined;
    joined = joined === undefined ? item : joined + separator + item;
  }
  return joined ?? '';
}

function substring(text: Datum, start: Datum, length: Datum): Datum {
  if (typeof text !== 'string' || !isCount(start) || !isCount(length)) return undefined;
  const head = text.slice(0, start + length);
  return isSimpleText(head) ? head.slice(start) : undefined;
}

function sum(list: Datum): Datum {
  if (!isList(list)) return typeof list === 'number' ? 0 + list : undefined;
  let total = 0;
  for (const item of list) {
    if (typeof item !== 'number') return undefined;
    total += item;
  }
  return total;
}

function number(datum: Datum): Datum {
  if (typeof datum === 'number') return datum;
  return typeof datum === 'string' && DECIMAL.test(datum) ? Number(datum) : undefined;
}

/** By name and number of arguments. */
const SHORTCUTS: Readonly<Record<string, Shortcut>> = {
  'contains/2': (text, part) =>
    typeof text === 'string' && typeof part === 'string' ? text.includes(part) : undefined,
  'count/1': (list) => (isList(list) ? list.length : Number(list !== undefined)),
  'exists/1': (datum) => datum !== undefined,
  'fromMillis/1': (millis) =>
    isCount(millis) && millis < YEAR_10000 ? new Date(millis).toISOString() : undefined,
  'join/2': join,
  'length/1': (text) => (isSimpleText(text) ? text.length : undefined),
  'lowercase/1': (text) => (typeof text === 'string' ? text.toLowerCase() : undefined),
  'not/1': (datum) => (datum === undefined ? undefined : !isTruthy(datum)),
  'number/1': number,
  'split/2': (text, separator) =>
    typeof text === 'string' && typeof separator === 'string' ? text.split(separator) : undefined,
  'string/1': (datum) => (datum === undefined ? undefined : stringOf(datum)),
  'substring/2': (text, start) =>
    isSimpleText(text) && isCount(start) ? text.slice(start) : undefined,
  'substring/3': substring,
  'sum/1': sum,
  'toMillis/1': (text) =>
    typeof text === 'string' && IN_UTC.test(text) ? Date.parse(text) || undefined : undefined,
  'uppercase/1': (text) => (typeof text === 'string' ? text.toUpperCase() : undefined),
};

export function shortcutFor(name: string, argumentCount: number): Shortcut | undefined {
  return SHORTCUTS[`${name}/${argumentCount}`];
}
