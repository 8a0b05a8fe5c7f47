import { requestExactEncoding } from './exact-encoding.ts';
import type { Fields, Value } from './value.ts';

/*
 * JavaScript moves keys such as "2024" to the front of an object, and a missing field has no key
 * at all. A record that would lose its column order in either way inherits that order from a
 * prototype, which all records of one shape share. Other records are plain objects.
 */
export const COLUMNS = Symbol('columns');

interface Ordered {
  readonly [COLUMNS]?: readonly string[];
}

const WHOLE_NUMBER = /^(?:0|[1-9]\d*)$/;

export function isMovedToFront(key: string): boolean {
  return key.charCodeAt(0) <= 57 && WHOLE_NUMBER.test(key);
}

function toJSON(this: Fields): Fields {
  requestExactEncoding();
  return { ...this };
}

export function prototypeFor(columns: readonly string[]): object {
  const prototype = Object.defineProperty({}, COLUMNS, { value: columns });
  if (!columns.some(isMovedToFront)) return prototype;
  return Object.defineProperty(prototype, 'toJSON', { value: toJSON, writable: true });
}

/** The column order that a record carries beyond its own keys, if it needs one. */
export function declaredColumns(record: Fields & Ordered): readonly string[] | undefined {
  return record[COLUMNS];
}

/** A record's columns in order, with those that were declared for it but are missing. */
export function columnsOf(record: Fields): readonly string[] {
  return declaredColumns(record) ?? Object.keys(record);
}

/** The keys that a record has, in the order in which they were written. */
export function keysOf(record: Fields): readonly string[] {
  const declared = declaredColumns(record);
  return declared?.filter((key) => Object.hasOwn(record, key)) ?? Object.keys(record);
}

export function entriesOf(record: Fields): [string, Value][] {
  return keysOf(record).map((key) => [key, record[key] ?? null]);
}

/** Reads an own field, so `constructor` and `__proto__` are ordinary keys. */
export function getField(record: Fields, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Sets a field of a record that is still being built. A record in a flow is never changed. */
export function setField(record: Fields, key: string, value: Value): void {
  if (key !== '__proto__') record[key] = value;
  else {
    Object.defineProperty(record, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  }
}

/** A record with these columns in this order. Of two entries for one key, the later value wins. */
export function fieldsFrom(entries: Iterable<readonly [string, Value | undefined]>): Fields {
  const values = new Map(entries);
  const record: Fields = {};
  let isPlain = true;
  for (const [key, value] of values) {
    if (value !== undefined) setField(record, key, value);
    if (value === undefined || isMovedToFront(key)) isPlain = false;
  }
  return isPlain ? record : Object.setPrototypeOf(record, prototypeFor([...values.keys()]));
}

/** A copy of `record` with the fields of `added` laid over it. */
export function mergeFields(record: Fields, added: Fields): Fields {
  if (isPlainCopy(record) && isPlainCopy(added)) return Object.assign({}, record, added);
  const columns = [...columnsOf(record), ...columnsOf(added)];
  return fieldsFrom(
    columns.map((key) => [key, Object.hasOwn(added, key) ? added[key] : getField(record, key)]),
  );
}

/** A copy of `record` with one field set. */
export function withField(record: Fields, key: string, value: Value): Fields {
  if (!isPlainCopy(record) || isMovedToFront(key)) {
    return mergeFields(record, fieldsFrom([[key, value]]));
  }
  // Unlike a spread, `assign` gives a copy that takes a new key quickly.
  const copy = Object.assign({}, record);
  setField(copy, key, value);
  return copy;
}

function isPlainCopy(record: Fields): boolean {
  return declaredColumns(record) === undefined && !Object.hasOwn(record, '__proto__');
}
