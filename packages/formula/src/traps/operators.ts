import { excerpt, isNumeric, parseNumber } from '@millrace/values';
import { withReplacements } from '../text/spelling.ts';
import { FAILED, type Operand, type Outcome, operandsAround, outcomesOf } from './operands.ts';
import type { Trap, Trial } from './trap.ts';

const COMPARISONS = ['=', '!=', '<', '<=', '>', '>=', 'in'];

export async function operatorTraps(trial: Trial): Promise<Trap[]> {
  const traps: (Trap | undefined)[] = [];
  for (const [at, { type, text }] of trial.tokens.entries()) {
    if (type !== 'operator' || (text !== '&' && !COMPARISONS.includes(text))) continue;
    const [left, right] = await operandsAround(at, trial);
    if (!left || !right) continue;
    if (text === '&') traps.push(await joinedNull(left, trial), await joinedNull(right, trial));
    else traps.push(textAndNumber(left, text, right) ?? missingSide(left, text, right, trial));
  }
  return traps.filter((trap) => trap !== undefined);
}

function missingSide(
  left: Operand,
  operator: string,
  right: Operand,
  trial: Trial,
): Trap | undefined {
  // Whoever asks for a value that is not null or not empty does not want a missing one either.
  const asksForValue = [left, right].some(({ text }) => ['null', "''", '""'].includes(text));
  if (operator !== '!=' || asksForValue) return undefined;
  const missing = [left, right].find(
    ({ text, outcomes }) =>
      outcomes.includes(undefined) &&
      outcomes.some((outcome) => outcome !== undefined) &&
      !trial.source.includes(`$exists(${text})`),
  );
  if (!missing) return undefined;
  return {
    kind: 'missingSide',
    from: left.from,
    to: right.to,
    message: `${missing.text} is missing in some samples, and there != is false.`,
    fix: `$not(${left.text} = ${right.text})`,
  };
}

function textAndNumber(left: Operand, operator: string, right: Operand): Trap | undefined {
  const isNumber = (outcome: Outcome) =>
    operator === 'in' && Array.isArray(outcome)
      ? outcome.length > 0 && outcome.every(isNumeric)
      : isNumeric(outcome);
  const textsFacingNumbers = (side: Operand, other: Operand) =>
    side.outcomes
      .filter((_outcome, at) => isNumber(other.outcomes[at]))
      .filter((outcome) => typeof outcome === 'string');

  const [side, other] = textsFacingNumbers(left, right).length > 0 ? [left, right] : [right, left];
  const texts = textsFacingNumbers(side, other);
  if (texts.length === 0) return undefined;
  const numeral = texts.find((text) => parseNumber(text.trim()) !== undefined);
  const isEquality = ['=', '!=', 'in'].includes(operator);
  // Looking for a marker such as 'n/a' in a field of numbers is sound.
  if (side.isLiteral && isEquality && numeral === undefined) return undefined;

  const example = excerpt(numeral ?? texts[0], 24);
  const subject = side.isLiteral ? side.text : `${side.text}, such as ${example},`;
  const effect = isEquality ? 'never equals a number' : 'cannot be compared with a number';
  const [first, second] = [left, right].map((operand) => {
    if (operand.isLiteral && operand === side) return String(parseNumber(numeral?.trim() ?? ''));
    const hasText = operand.outcomes.some((outcome) => typeof outcome === 'string');
    return hasText ? `$asNumber(${operand.text})` : operand.text;
  });
  const fix = operator === '!=' ? `$not(${first} = ${second})` : `${first} ${operator} ${second}`;
  return {
    kind: 'textAndNumber',
    from: left.from,
    to: right.to,
    message: `${subject} is text, which ${effect}.`,
    ...(numeral !== undefined && { fix }),
  };
}

async function joinedNull(
  { from, to, text, outcomes }: Operand,
  trial: Trial,
): Promise<Trap | undefined> {
  if (!outcomes.includes(null) || text === 'null') return undefined;
  const fix = `$ifEmpty(${text}, '')`;
  // The formula may already steer round the null, as in `name ? 'Dear ' & name : ''`.
  const before = await resultsOf(trial.source, trial);
  const after = await resultsOf(withReplacements(trial.source, [{ from, to, text: fix }]), trial);
  if (before === after) return undefined;
  const message = `${text} is null in some samples, and & joins it as the word "null".`;
  return { kind: 'joinedNull', from, to, message, fix };
}

async function resultsOf(source: string, trial: Trial): Promise<string> {
  const outcomes = await outcomesOf(source, { names: [] }, trial);
  return outcomes.map((outcome) => (outcome === FAILED ? '' : excerpt(outcome, Infinity))).join();
}
