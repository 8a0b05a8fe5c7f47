import type { Value } from '@millrace/values';
import { FormulaError, FormulaSyntaxError } from '../errors.ts';
import { compileFormula } from '../formula.ts';
import { scopeWith } from '../scope.ts';
import { type Route, type RoutedToken, valuesAlong } from '../text/routes.ts';
import { CLOSERS, OPENERS, type Span } from '../text/tokens.ts';
import type { Trial } from './trap.ts';

/** How tightly JSONata's operators bind. Any other ends an operand. */
const POWERS = new Map(
  Object.entries({ '= != < <= > >= in ~> ^': 40, '+ - &': 50, '* / %': 60, '. @ #': 75 }).flatMap(
    ([operators, power]) => operators.split(' ').map((operator) => [operator, power] as const),
  ),
);

export const FAILED = Symbol('failed');

export type Outcome = Value | undefined | typeof FAILED;

export interface Operand extends Span {
  text: string;
  /** It is text or a number, written out. */
  isLiteral: boolean;
  /** One for each sample, or inside a filter for each item. Both sides have them in one order. */
  outcomes: Outcome[];
}

/** Both sides of the operator at this place among the tokens, tried on the samples. */
export async function operandsAround(at: number, trial: Trial): Promise<Operand[]> {
  const operator = trial.tokens[at];
  const power = POWERS.get(operator?.text ?? '');
  if (!operator?.context || power === undefined) return [];
  // Operators of equal power group to the left.
  const left = reach(trial.tokens.slice(0, at).reverse(), power, CLOSERS, OPENERS).reverse();
  const right = reach(trial.tokens.slice(at + 1), power + 1, OPENERS, CLOSERS);

  const operands: Operand[] = [];
  for (const tokens of [left, right]) {
    const [first, last] = [tokens[0], tokens.at(-1)];
    if (!first || !last) return [];
    const text = trial.source.slice(first.from, last.to);
    const isLiteral = first === last && (first.type === 'string' || first.type === 'number');
    const outcomes = await outcomesOf(text, operator.context, trial);
    operands.push({ from: first.from, to: last.to, text, isLiteral, outcomes });
  }
  return operands;
}

function reach(
  tokens: RoutedToken[],
  leastPower: number,
  entering: readonly string[],
  leaving: readonly string[],
): RoutedToken[] {
  let depth = 0;
  const end = tokens.findIndex(({ type, text }) => {
    if (type !== 'operator') return false;
    if (entering.includes(text)) depth++;
    else if (leaving.includes(text)) depth--;
    else return depth === 0 && (POWERS.get(text) ?? 0) < leastPower;
    return depth < 0;
  });
  return end === -1 ? tokens : tokens.slice(0, end);
}

/** None for text that does not parse. */
export async function outcomesOf(text: string, context: Route, trial: Trial): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  try {
    const formula = compileFormula(text);
    for (const sample of trial.samples) {
      const scope = scopeWith(sample.variables);
      for (const value of valuesAlong(context, sample)) {
        outcomes.push(await outcomeOf(async () => formula.evaluate(value, scope)));
      }
    }
  } catch (error) {
    if (!(error instanceof FormulaSyntaxError)) throw error;
  }
  return outcomes;
}

function outcomeOf(evaluate: () => Promise<Value | undefined>): Promise<Outcome> {
  return evaluate().catch((error) => {
    if (error instanceof FormulaError) return FAILED;
    throw error;
  });
}
