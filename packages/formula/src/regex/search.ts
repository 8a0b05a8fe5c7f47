import type { Budget } from '../runtime/budget.ts';
import { safeLengthFor } from './safe-length.ts';

/** Gives up `work` once the time has passed. */
type RunWithin = (milliseconds: number, work: () => void) => void;

/** The longest delay that `node:vm` takes. */
const MOST_MILLISECONDS = 2 ** 32 - 1;

const safeLengths = new WeakMap<RegExp, number>();
let runWithin: RunWithin | undefined;

/**
 * Does `work`, which searches `text` for `regex`, within the formula's time. Only a search that
 * might be long gets a timer, as that costs far more than most searches do.
 */
export function searching<Result>(
  regex: RegExp,
  text: string,
  budget: Budget,
  work: (text: string, regex: RegExp) => Result,
): Result {
  const safeLength = safeLengths.get(regex) ?? learn(regex);
  if (text.length <= safeLength) {
    budget.spendShare(text.length / (safeLength + 1));
    return work(text, regex);
  }
  const results: Result[] = [];
  runWithin ??= timedRunner();
  runWithin(Math.min(budget.millisecondsLeft(), MOST_MILLISECONDS), () => {
    results.push(work(text, regex));
  });
  for (const result of results) return result;
  throw budget.overdue();
}

/** For the JSONata library, which copies a pattern each time that it meets it. */
export function limitedRegExp(budgetNow: () => Budget): RegExpConstructor {
  return new Proxy(RegExp, {
    construct(_, [regex]: [RegExp]) {
      const [copy, budget] = [new RegExp(regex), budgetNow()];
      const exec = (text: string) => RegExp.prototype.exec.call(copy, text);
      return Object.assign(copy, {
        exec: (text: unknown) => searching(regex, String(text), budget, exec),
      });
    },
  });
}

function learn(regex: RegExp): number {
  const safeLength = safeLengthFor(regex);
  safeLengths.set(regex, safeLength);
  return safeLength;
}

/** A browser has no way to stop a search, short of ending the worker that it runs in. */
function timedRunner(): RunWithin {
  const vm = globalThis.process?.getBuiltinModule?.('node:vm');
  if (!vm) return (_, work) => work();
  const [context, script] = [vm.createContext(), new vm.Script('work()')];
  return (timeout, work) => {
    try {
      script.runInContext(Object.assign(context, { work }), { timeout });
    } catch (error) {
      // It is of the script's own realm, and so no instance of `Error`.
      if (Reflect.get(Object(error), 'code') !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    } finally {
      context.work = undefined;
    }
  };
}
