export type FieldType = 'text' | 'number' | 'date' | 'boolean' | 'list';

/**
 * In a form, `FIELD` stands for the field, and `TEXT` or `NUMBER` for the value: in square brackets,
 * for each of several.
 */
export interface Operator {
  label: string;
  suits: readonly FieldType[];
  /** What the builder writes. */
  form: string;
  /** What it writes instead if the value is a number. */
  numberForm?: string;
  /** What a person writes for much the same, which opens as this operator. */
  byHand?: readonly string[];
}

const ALL: readonly FieldType[] = ['text', 'number', 'date', 'boolean', 'list'];
const SINGLE: readonly FieldType[] = ['text', 'number', 'date'];

function ordering(label: string, sign: string): Operator {
  return {
    label,
    suits: ['number'],
    form: `$asNumber(FIELD) ${sign} $asNumber(TEXT)`,
    numberForm: `$asNumber(FIELD) ${sign} NUMBER`,
    byHand: [`FIELD ${sign} NUMBER`],
  };
}

function timing(label: string, sign: string): Operator {
  return { label, suits: ['date'], form: `$asDate(FIELD) ${sign} $asDate(TEXT)` };
}

function textTest(label: string, name: string): Operator {
  const form = `${name}($asText(FIELD), TEXT)`;
  return { label, suits: ['text', 'date'], form, byHand: [`${name}(FIELD, TEXT)`] };
}

/** `$not` holds for a missing field, where `!=` does not. */
function opposite(label: string, positive: Operator, alsoByHand: string[] = []): Operator {
  const { suits, form, numberForm, byHand = [] } = positive;
  const not = (test: string) => `$not(${test})`;
  return {
    label,
    suits,
    form: not(form),
    numberForm: numberForm && not(numberForm),
    byHand: [...byHand.map(not), ...alsoByHand],
  };
}

const is: Operator = {
  label: 'is',
  suits: SINGLE,
  form: 'FIELD = TEXT',
  numberForm: '$asNumber(FIELD) = NUMBER',
  byHand: ['FIELD = NUMBER'],
};
const isOneOf: Operator = {
  label: 'is one of',
  suits: ['text', 'number'],
  form: '$asText(FIELD) in [TEXT]',
  numberForm: '$asNumber(FIELD) in [NUMBER]',
  byHand: ['FIELD in [TEXT]', 'FIELD in [NUMBER]'],
};
const includes: Operator = {
  label: 'includes',
  suits: ['list'],
  form: 'TEXT in FIELD',
  numberForm: 'NUMBER in FIELD.$asNumber($)',
  byHand: ['NUMBER in FIELD'],
};
const contains = textTest('contains', '$contains');
const isTrue: Operator = { label: 'is true', suits: ['boolean'], form: 'FIELD = true' };
const isEmpty: Operator = { label: 'is empty', suits: ALL, form: '$isEmpty(FIELD)' };

/** In the order in which they are offered. */
export const OPERATORS = {
  is,
  isNot: opposite('is not', is, ['FIELD != TEXT', 'FIELD != NUMBER']),
  isTrue,
  isNotTrue: opposite('is not true', isTrue, ['FIELD != true']),
  isFalse: { label: 'is false', suits: ['boolean'], form: 'FIELD = false' },
  includes,
  lacks: opposite('does not include', includes),
  greater: ordering('is greater than', '>'),
  atLeast: ordering('is at least', '>='),
  less: ordering('is less than', '<'),
  atMost: ordering('is at most', '<='),
  before: timing('is before', '<'),
  after: timing('is after', '>'),
  since: timing('is on or after', '>='),
  contains,
  omits: opposite('does not contain', contains),
  startsWith: textTest('starts with', '$startsWith'),
  endsWith: textTest('ends with', '$endsWith'),
  isOneOf,
  isNoneOf: opposite('is none of', isOneOf),
  isEmpty,
  isNotEmpty: opposite('is not empty', isEmpty),
} satisfies Record<string, Operator>;

export type OperatorName = keyof typeof OPERATORS;

export const OPERATOR_NAMES = Object.keys(OPERATORS).filter(
  (name): name is OperatorName => name in OPERATORS,
);

export function valuesTakenBy(name: OperatorName): 'none' | 'one' | 'several' {
  const { form } = OPERATORS[name];
  if (form.includes('[TEXT]')) return 'several';
  return form.includes('TEXT') ? 'one' : 'none';
}
