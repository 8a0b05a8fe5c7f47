import type { Rule } from '@millrace/formula';
import {
  type FieldType,
  joinList,
  OPERATOR_NAMES,
  OPERATORS,
  type Operator,
  type OperatorName,
  routedTokens,
  spelledPath,
  splitList,
  valuesAlong,
  valuesTakenBy,
} from '@millrace/formula';
import { isFields, isNumeric, parseNumber, textOf, type Value } from '@millrace/values';
import type { Sample } from '../../editor/samples/sample-context.ts';
import type { Choice } from '../code/settings.ts';
import { exampleOf, fieldsOf } from '../sampled.ts';

const STARTS_AS_DATE = /^\d{4}-\d\d(?:-\d\d|$)/;

function valuesOf(field: string, samples: readonly Sample[]): Value[] {
  const route = routedTokens(field, 'formula').at(-1)?.route;
  return route ? samples.flatMap((sample) => valuesAlong(route, sample)) : [];
}

function typesOf(value: Value): FieldType[] {
  if (typeof value === 'boolean') return ['boolean'];
  if (isNumeric(value)) return ['number'];
  if (typeof value !== 'string' || value === '') return [];
  if (STARTS_AS_DATE.test(value)) return ['date'];
  return parseNumber(value.trim()) === undefined ? ['text'] : ['text', 'number'];
}

/** Those that suit what the samples hold there, or all of them if the samples do not tell. */
export function operatorsFor(field: string, samples: readonly Sample[]): OperatorName[] {
  const sampled = fieldsOf(samples).find(({ steps }) => spelledPath(steps) === field);
  const isList = sampled?.isInList || sampled?.values.some(Array.isArray);
  const types = isList ? ['list'] : valuesOf(field, samples).flatMap(typesOf);
  return OPERATOR_NAMES.filter((name) => {
    const { suits }: Operator = OPERATORS[name];
    return types.length === 0 || suits.some((type) => types.includes(type));
  });
}

export function fieldChoices(samples: readonly Sample[]): Choice[] {
  return fieldsOf(samples)
    .filter(({ values }) => !values.every(isFields))
    .map(({ steps, values }) => ({ label: spelledPath(steps), detail: exampleOf(values) }));
}

/** The commonest first. In a list of values, each choice keeps those that are already there. */
export function valueChoices(
  { field, operator, value }: Rule,
  samples: readonly Sample[],
): Choice[] {
  const counts = new Map<string, number>();
  for (const seen of valuesOf(field, samples)) {
    const text = isFields(seen) ? '' : textOf(seen);
    if (text !== '') counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  const isSeveral = valuesTakenBy(operator) === 'several';
  const earlier = isSeveral ? splitList(value.replace(/[^,]*$/, '')) : [];
  return [...counts]
    .filter(([text]) => !earlier.includes(text))
    .sort(([, one], [, other]) => other - one)
    .map(([text, count]) => ({
      label: isSeveral ? joinList([...earlier, text]) : text,
      detail: count > 1 ? `×${count}` : undefined,
    }));
}

/** What to type, for the operators that would match nothing with any other value. */
export function expectedValue({ operator, value }: Rule): { hint: string; isMet: boolean } {
  const { suits }: Operator = OPERATORS[operator];
  if (valuesTakenBy(operator) === 'several')
    return { hint: 'Values, with commas between', isMet: true };
  if (suits.join() === 'date')
    return { hint: 'A date such as 2026-03-01', isMet: /^\d{4}(?:$|-\d\d)/.test(value) };
  if (suits.join() !== 'number') return { hint: 'Value', isMet: true };
  return { hint: 'A number', isMet: parseNumber(value.replace(/[\s,]/g, '')) !== undefined };
}
