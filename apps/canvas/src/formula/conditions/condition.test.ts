import {
  formula,
  isTruthy,
  joinList,
  OPERATOR_NAMES,
  type OperatorName,
  pathFor,
  type Rule,
  readCondition,
  sampledFields,
  spelledPath,
  valuesTakenBy,
  writeCondition,
} from '@millrace/formula';
import { ExactNumber, fieldsFrom, textOf, type Value } from '@millrace/values';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { operatorsFor, valueChoices } from './sampled-rule.ts';

const LONG = '8202522731445525542';
const NEXT_LONG = '8202522731445525543';
const NAMES = ['stage', 'Order date', 'a.b', 'and', 'or', 'null', '2024', 'back`tick', 'TEXT'];
const WORDS = ['', ' ', 'won', 'wo', "it's", '"a", b', `'"\\`, '$& FIELD', ' and ', 'true', 'n/a'];
const NUMERALS = ['0', '7', '-3', '12.5', '12.50', '100', LONG, NEXT_LONG];
const DATES = ['2024-03-05', '2024-03-05T01:00:00+02:00', '2024-03-04T23:30:00Z'];

const typed = fc.constantFrom(...WORDS, ...NUMERALS, ...DATES, '007');
const single = fc.oneof(
  typed,
  fc.constantFrom<Value>(null, true, false, 0, 7, -3, 12.5, new ExactNumber(LONG)),
);
const held = fc.oneof(
  { arbitrary: single, weight: 4 },
  fc.constantFrom<Value | undefined>(undefined, {}, { won: 7 }),
  fc.array(single, { maxLength: 3 }),
);
const cases = fc.record({
  operator: fc.constantFrom(...OPERATOR_NAMES),
  values: fc.array(typed, { minLength: 1, maxLength: 3 }),
  isNested: fc.boolean(),
  held,
});

/** In hundredths, so that the model rounds nothing. */
function amountOf(value: Value | undefined): bigint | undefined {
  const [, whole, fraction = ''] = /^(-?\d+)(?:\.(\d+))?$/.exec(textOf(value)) ?? [];
  return whole === undefined ? undefined : BigInt(whole + fraction.padEnd(2, '0'));
}

/** What each operator means, in plain code. */
function holds(operator: OperatorName, found: Value | undefined, values: string[]): boolean {
  const [value = ''] = values;
  const equals = (item: Value | undefined) =>
    NUMERALS.includes(value) ? amountOf(item) === amountOf(value) : item === value;
  const [left, right] = [amountOf(found), amountOf(value)];
  const excess = left === undefined || right === undefined ? NaN : Number(left - right);
  const timeOf = (date: Value | undefined) =>
    typeof date === 'string' && DATES.includes(date) ? Date.parse(date) : NaN;
  const delay = timeOf(found) - timeOf(value);
  const isOneOf = values.every((each) => NUMERALS.includes(each))
    ? values.some((each) => amountOf(each) === left)
    : values.includes(textOf(found));
  const isEmpty = ['', '[]', '{}'].includes(textOf(found).trim());
  const includes = [found].flat().some(equals);
  const contains = textOf(found).includes(value);
  return {
    is: equals(found),
    isNot: !equals(found),
    isTrue: found === true,
    isNotTrue: found !== true,
    isFalse: found === false,
    includes,
    lacks: !includes,
    greater: excess > 0,
    atLeast: excess >= 0,
    less: excess < 0,
    atMost: excess <= 0,
    before: delay < 0,
    after: delay > 0,
    since: delay >= 0,
    contains,
    omits: !contains,
    startsWith: textOf(found).startsWith(value),
    endsWith: textOf(found).endsWith(value),
    isOneOf,
    isNoneOf: !isOneOf,
    isEmpty,
    isNotEmpty: !isEmpty,
  }[operator];
}

test('a built formula means what its rules say, and opens as the same rules', async () => {
  const conditions = fc.record({
    join: fc.constantFrom('and', 'or'),
    names: fc.shuffledSubarray(NAMES, { minLength: 3, maxLength: 3 }),
    parts: fc.array(cases, { minLength: 1, maxLength: 3 }),
  });
  await fc.assert(
    fc.asyncProperty(conditions, async ({ join, names, parts }) => {
      const named = parts.map((part, at) => ({ ...part, name: names[at] ?? '' }));
      const rules = named.map(({ name, isNested, operator, values }): Rule => {
        const value = { none: '', one: values[0] ?? '', several: joinList(values) };
        const field = spelledPath(isNested ? [name, name] : [name]);
        return { field, operator, value: value[valuesTakenBy(operator)] };
      });
      const record = fieldsFrom(
        named.map(({ name, isNested, held }) => [
          name,
          isNested ? fieldsFrom([[name, held]]) : held,
        ]),
      );
      const source = writeCondition({ join, rules });

      const each = parts.map(({ operator, held, values }) => holds(operator, held, values));
      const expected = join === 'and' ? each.every(Boolean) : each.some(Boolean);
      expect(isTruthy(await formula(source).evaluate(record)), source).toBe(expected);
      expect(readCondition(source)).toEqual({ join: rules.length > 1 ? join : 'and', rules });
    }),
    { seed: 5, numRuns: 3000 },
  );
});

describe('readCondition', () => {
  test.each([
    ["stage != 'churned'", "$not(stage = 'churned')"],
    ['(qty>-1.5) and (`a b`.c[0] = "x")', "$asNumber(qty) > -1.5 and `a b`.c[0] = 'x'"],
    [
      '($from.rows.id in [1,2] or $index = 0)',
      '$asNumber($from.rows.id) in [1, 2] or $asNumber($index) = 0',
    ],
    ["$not($contains(name, 'x'))", "$not($contains($asText(name), 'x'))"],
    [' ', ''],
  ])('opens %s, which an edit makes %s', (source, rewritten) => {
    const condition = readCondition(source);
    expect(condition && writeCondition(condition)).toBe(rewritten);
  });

  test.each([
    'a = 1 and b = 2 or c = 3',
    '(a = 1 or b = 2) and c = 3',
    '$not(a = 1 and b = 2)',
    'a = b',
    'a = TEXT',
    'a + 1 > 2',
    'a = 1 /* why */',
    "a = 'unfinished",
    "a in [1, 'b']",
    'items[qty > 0].sku = 1',
    'a = 1 and',
    '()',
    'active',
  ])('leaves %s as text', (source) => {
    expect(readCondition(source)).toBeUndefined();
  });
});

describe('with samples', () => {
  const records: Value[] = [
    { stage: 'won', qty: '3', at: '2024-03-05', ok: true, tags: ['a'], 'owner.id': 1 },
    { stage: 'lost', qty: '' },
    { stage: 'lost' },
  ];
  const samples = records.map((record) => ({ record, variables: {} }));

  test.each([
    ['stage', 'contains', 'greater'],
    ['qty', 'greater', 'before'],
    ['at', 'before', 'greater'],
    ['ok', 'isTrue', 'is'],
    ['tags', 'includes', 'is'],
  ])('%s is offered %s and not %s', (field, offered, left) => {
    expect(operatorsFor(field, samples)).toContain(offered);
    expect(operatorsFor(field, samples)).not.toContain(left);
  });

  test('suggests the commonest values first, and adds to a list', () => {
    const labels = (operator: OperatorName, value: string) =>
      valueChoices({ field: 'stage', operator, value }, samples).map(({ label }) => label);
    expect(labels('is', '')).toEqual(['lost', 'won']);
    expect(labels('isOneOf', 'lost, w')).toEqual(['lost, won']);
  });

  test.each([
    ['owner.id', '`owner.id`'],
    ['address.zip code', 'address.`zip code`'],
    ['$input.day', '$input.day'],
  ])('the field %s is written %s', (text, path) => {
    expect(pathFor(text, sampledFields(records))).toBe(path);
  });
});
