import { closest } from '@millrace/flow';
import {
  compileFormula,
  compileTemplate,
  type Expression,
  FormulaError,
  FormulaSyntaxError,
  formulaSpans,
  isTruthy,
  type SampleRecord,
  type Span,
  type Syntax,
  scopeWith,
  tokensOf,
  trapsIn,
} from '@millrace/formula';
import { excerpt, fieldReader, getField, isFields, keysOf, type Value } from '@millrace/values';
import type { Answer, Question } from './protocol.ts';

const LONGEST_RESULT = 400;
const NO_SAMPLE: SampleRecord = { record: {}, variables: {} };

/** What a formula gives on the samples. It compiles code, so on a page only the worker may call it. */
export async function answer(
  question: Question,
  samples: readonly SampleRecord[],
): Promise<Answer> {
  const { kind, source, current } = question;
  const sample = samples[current] ?? samples[0] ?? NO_SAMPLE;
  if (kind === 'fieldPath') {
    if (!samples.some(hasData)) return { traps: [] };
    return { result: resultOf(fieldReader(source)(sample.record)), traps: [] };
  }

  const traps = await trapsIn(source, kind, samples, closest);
  let expression: Expression;
  try {
    expression = kind === 'formula' ? compileFormula(source) : compileTemplate(source);
  } catch (error) {
    if (!(error instanceof FormulaSyntaxError)) throw error;
    const place = tokenBefore(error.position, source, kind);
    const causes = traps.filter((trap) => trap.kind === 'unquotedName');
    return { error: { message: error.message, place, isSyntax: true }, traps: causes };
  }

  if (expression.readsRecord && !samples.some(hasData)) return { traps };
  const unknown = expression.uses.find(
    ({ name, isCall }) => !isCall && getField(sample.variables, name) === undefined,
  );
  if (unknown) return { unknown: unknown.name, traps };

  const outcomes: Outcome[] = [];
  for (const each of samples) outcomes.push(await outcomeOf(expression, each));
  const counts = {
    samples: samples.length,
    matches: outcomes.filter(({ value }) => isTruthy(value)).length,
    failures: outcomes.filter(({ error }) => error).length,
  };
  const { value, error } =
    outcomes[samples.indexOf(sample)] ?? (await outcomeOf(expression, sample));
  if (!error) return { result: resultOf(value), counts, traps };
  const place = await placeOfFailure(source, kind, sample);
  // The field already shows the formula.
  const message = error.message.replace(/ \(formula: .*\)$/s, '');
  return { error: { message, place }, counts, traps };
}

/** The starting record, `{}`, tells nothing of what a formula will meet. */
function hasData({ record }: SampleRecord): boolean {
  return !isFields(record) || keysOf(record).length > 0;
}

function resultOf(value: Value | undefined): Answer['result'] {
  return { text: excerpt(value, LONGEST_RESULT), isMissing: value === undefined };
}

interface Outcome {
  value?: Value;
  error?: FormulaError;
}

async function outcomeOf(expression: Expression, sample: SampleRecord): Promise<Outcome> {
  try {
    return { value: await expression.evaluate(sample.record, scopeWith(sample.variables)) };
  } catch (error) {
    if (error instanceof FormulaError) return { error };
    throw error;
  }
}

async function placeOfFailure(
  source: string,
  syntax: Syntax,
  sample: SampleRecord,
): Promise<Span | undefined> {
  for (const span of formulaSpans(source, syntax)) {
    const formula = source.slice(span.from, span.to);
    const { error } = await outcomeOf(compileFormula(formula), sample);
    if (!error) continue;
    // The functions that Millrace adds give no position, but name themselves.
    const named = tokensOf(formula, 'formula').find(
      ({ text }) => text === /\$\w+/.exec(error.message)?.[0],
    );
    const position = error.position ?? named?.to;
    return position === undefined ? span : tokenBefore(span.from + position, source, syntax);
  }
  return undefined;
}

/** JSONata's position is the end of a token. For a call that is its bracket, and its name is meant. */
function tokenBefore(position: number, source: string, syntax: Syntax): Span | undefined {
  const tokens = tokensOf(source, syntax).filter(({ from }) => from < position);
  const [last, previous] = [tokens.at(-1), tokens.at(-2)];
  const isCall = last?.text === '(' && previous?.type === 'variable';
  return last && { from: isCall ? previous.from : last.from, to: last.to };
}
