import { compareNumbers, entriesOf, fieldsFrom, isFields, type Value } from '@millrace/values';
import type { Budget } from '../runtime/budget.ts';
import {
  asData,
  type Callable,
  type Datum,
  handOver,
  isList,
  sequenceOf,
} from '../runtime/datum.ts';
import { order } from '../runtime/operators.ts';
import { isTruthy } from '../runtime/truth.ts';
import { type CallSite, checkedArguments, type Implementation } from './built-in.ts';
import { numbersWithExact } from './replacements.ts';

/* Functions that call a function, which the library has only in asynchronous form. */

/** Passes a function no more arguments than it declares. */
function callWith(callback: Callable, item: Value, place: Value, whole: Value): Datum {
  if (callback.arity <= 1) return callback(item);
  return callback.arity === 2 ? callback(item, place) : callback(item, place, whole);
}

function present(results: Datum[]): Value[] {
  return results.map(asData).filter((result) => result !== undefined);
}

function overList(
  name: string,
  give: (list: Value[], callback: Callable, extra: Datum) => Datum,
): [string, Implementation] {
  return [
    name,
    (args, site) => {
      const [list, callback, extra] = checkedArguments(name, args, site);
      if (!isList(list)) return undefined;
      return typeof callback === 'function' ? give(list, callback, extra) : handOver();
    },
  ];
}

function filter(list: Value[], test: Callable): Value[] {
  return list.filter((item, position) => isTruthy(callWith(test, item, position, list)));
}

function reduce(list: Value[], combine: Callable, initial: Datum): Datum {
  if (combine.arity < 2) handOver();
  let result = initial === undefined ? list[0] : initial;
  for (let position = initial === undefined ? 1 : 0; position < list.length; position++) {
    result =
      combine.arity === 2
        ? combine(result, list[position])
        : combine(...[result, list[position], position, list].slice(0, combine.arity));
  }
  return result;
}

function each(args: Datum[], site: CallSite): Datum {
  const [object, callback] = checkedArguments('each', args, site);
  if (object === undefined) return undefined;
  if (!isFields(object) || typeof callback !== 'function') return handOver();
  const results = entriesOf(object).map(([key, value]) => callWith(callback, value, key, object));
  return sequenceOf(present(results));
}

function sift(args: Datum[], site: CallSite): Datum {
  const [object, test] = checkedArguments('sift', args, site);
  if (object === undefined) return undefined;
  if (!isFields(object) || typeof test !== 'function') return handOver();
  const kept = entriesOf(object).filter(([key, value]) =>
    isTruthy(callWith(test, value, key, object)),
  );
  return kept.length === 0 ? undefined : fieldsFrom(kept);
}

/**
 * A top-down merge sort that asks only whether two items must swap. The built-in sort needs a
 * three-way answer, and would differ from the library for a comparison such as `$a >= $b`.
 */
export function sortedBy<Item>(
  items: readonly Item[],
  mustSwap: (left: Item, right: Item) => boolean,
  budget: Budget,
): Item[] {
  if (items.length <= 1) return [...items];
  budget.spend(items.length);
  const [first, second] = items;
  if (items.length === 2 && first !== undefined && second !== undefined) {
    return mustSwap(first, second) ? [second, first] : [first, second];
  }
  const middle = Math.floor(items.length / 2);
  const left = sortedBy(items.slice(0, middle), mustSwap, budget);
  const right = sortedBy(items.slice(middle), mustSwap, budget).values();
  const merged: Item[] = [];
  let next = right.next();
  for (const item of left) {
    for (; !next.done && mustSwap(item, next.value); next = right.next()) merged.push(next.value);
    merged.push(item);
  }
  for (; !next.done; next = right.next()) merged.push(next.value);
  return merged;
}

export function sortExactly(args: Datum[]): Value[] | undefined {
  return args[1] === undefined ? numbersWithExact(args[0])?.sort(compareNumbers) : undefined;
}

function sort(args: Datum[], site: CallSite): Datum {
  const [list, mustSwap] = checkedArguments('sort', args, site);
  if (!isList(list) || list.length <= 1) return list;
  if (typeof mustSwap === 'function') {
    // The library judges the answer by JavaScript's rule of truth, not by JSONata's.
    return sortedBy(list, (left, right) => Boolean(mustSwap(left, right)), site.budget);
  }
  const isSortable = list.every(Number.isFinite) || list.every((item) => typeof item === 'string');
  if (!isSortable) return sortExactly(args) ?? handOver();
  return sortedBy(list, (left, right) => (order(left, right, '>') ?? 0) > 0, site.budget);
}

export const CALLBACK_FUNCTIONS: ReadonlyMap<string, Implementation> = new Map([
  overList('map', (list, convert) => {
    const results = list.map((item, position) => callWith(convert, item, position, list));
    return sequenceOf(present(results));
  }),
  overList('filter', (list, test) => sequenceOf(filter(list, test))),
  overList('single', (list, test) => {
    const matches = filter(list, test);
    return matches.length === 1 ? matches[0] : handOver();
  }),
  overList('reduce', reduce),
  ['each', each],
  ['sift', sift],
  ['sort', sort],
]);
