import type { Budget } from '../runtime/budget.ts';
import { type Datum, handOver, isFunction } from '../runtime/datum.ts';
import { type Focus, jsonataFunction } from './jsonata.ts';

export interface CallSite extends Focus {
  readonly budget: Budget;
}

export type Implementation = (args: Datum[], site: CallSite) => Datum;

export interface BuiltIn {
  /** How many arguments it is given when it is passed to a function such as `$map`. */
  arity: number;
  /** How many it can take. */
  parameters: number;
  call: Implementation;
}

/** Stands for `$` in a tail call, where the library uses the context of some earlier caller. */
export const UNKNOWN_CONTEXT: Datum = [];

/** By function, the kinds of arguments that its check has passed on just as they were. */
const passingKinds = new Map<string, Set<number>>();
const MOST_REMEMBERED_ARGUMENTS = 4;

/** The arguments as JSONata's function of this name would receive them. */
export function checkedArguments(name: string, args: Datum[], site: CallSite): Datum[] {
  const kinds = args.reduce<number>((earlier, datum) => earlier * 10 + kindOf(datum), 0);
  if (passingKinds.get(name)?.has(kinds)) return args;

  const { signature } = jsonataFunction(name);
  const checked = signature.validate(args, site.input);
  if (checked.includes(UNKNOWN_CONTEXT)) handOver();
  // A missing first argument cannot be told from a missing context that was filled in.
  const isUntouched = args[0] !== undefined && checked.every((datum, at) => datum === args[at]);
  const looksInsideLists = signature.definition.includes('a<');
  if (isUntouched && !looksInsideLists && args.length <= MOST_REMEMBERED_ARGUMENTS) {
    passingKinds.set(name, (passingKinds.get(name) ?? new Set<number>()).add(kinds));
  }
  return checked;
}

/** A digit for each kind that a signature tells apart. */
function kindOf(datum: Datum): number {
  if (typeof datum === 'string') return 1;
  if (typeof datum === 'number') return 2;
  if (typeof datum === 'boolean') return 3;
  if (datum === undefined) return 4;
  if (datum === null) return 5;
  if (Array.isArray(datum)) return 6;
  return isFunction(datum) ? 7 : 8;
}

export function callJsonata(name: string, args: Datum[], site: CallSite): Datum {
  return jsonataFunction(name).implementation.apply(site, checkedArguments(name, args, site));
}
