import {
  columnsOf,
  DEFAULT_LIMITS,
  declaredColumns,
  ExactNumber,
  type Fields,
  fieldsFrom,
  getField,
  isMovedToFront,
  tooDeep,
  type Value,
} from '@millrace/values';
import { FormulaError } from '../errors.ts';
import { Budget } from './budget.ts';
import { type Datum, isFunction } from './datum.ts';

/**
 * A copy of a result with nothing of JSONata left in it. As in JSON, a function or a missing value
 * is left out of an object and is null in a list.
 */
export function clean(result: Datum, budget: Budget, nesting: number): Value | undefined {
  function copy(datum: Datum, depth: number): Value | undefined {
    if (typeof datum === 'number') return finite(datum);
    if (typeof datum === 'function' || isFunction(datum)) return undefined;
    if (typeof datum !== 'object' || datum === null || datum instanceof ExactNumber) return datum;
    if (depth === nesting) throw tooDeep(nesting);
    budget.spend(1);
    if (Array.isArray(datum)) return datum.map((item) => copy(item, depth + 1) ?? null);
    if (holdsOnlyScalars(datum)) return { ...datum };
    const columns = columnsOf(datum).filter((key) => !isFunction(getField(datum, key)));
    return fieldsFrom(columns.map((key) => [key, copy(getField(datum, key), depth + 1)]));
  }

  if (isFunction(result)) {
    throw new FormulaError('The result is a function. Add brackets to call it, as in $now().');
  }
  return copy(result, 0);
}

function holdsOnlyScalars(fields: Fields): boolean {
  for (const key in fields) {
    if (isMovedToFront(key)) return false;
    const member = fields[key];
    const isText = typeof member === 'string';
    if (!isText && !Number.isFinite(member) && typeof member !== 'boolean' && member !== null)
      return false;
  }
  return declaredColumns(fields) === undefined;
}

/** For a function that writes a value out as text, where the check of the result cannot see it. */
export function cleanForText(value: Value | undefined): Value | undefined {
  if (typeof value === 'string') return value;
  return clean(value, new Budget(DEFAULT_LIMITS.formulaSeconds), Infinity);
}

/** Refuses what a division by zero gives. */
export function finite(number: number): number {
  if (Number.isFinite(number)) return number;
  const failure = new FormulaError(`Number out of range: ${number}`, 'D1001');
  // The library rewords an error with a code that passes through it, from its `value`.
  throw Object.assign(failure, { value: String(number) });
}
