import type { Value } from '@millrace/values';
import fc from 'fast-check';
import jsonata from 'jsonata';
import { describe, expect, test } from 'vitest';
import { compileFormula, scopeWith } from './index.ts';
import { asUsual, frozen, onLibrary } from './test-support.ts';

const ORDER = frozen({
  id: 7,
  name: ' Nuts  &  Bolts ',
  emoji: 'a😀b😀c',
  nothing: null,
  none: [],
  one: [{ sku: 'z' }],
  tags: ['new', 'big', 'new'],
  grid: [[1, 2], [3], []],
  owner: { first: 'Ada', email: 'ADA@EXAMPLE.COM' },
  lines: [
    { sku: 'b', qty: 2, cents: 150, marks: [1, 2] },
    { sku: 'a', qty: 1, cents: 999.5, marks: [3] },
    { sku: 'b', qty: 5 },
  ],
});

const COMPILED = String.raw`
  id ¦ owner.first ¦ owner.missing.deeper ¦ nothing.a ¦ none ¦ none.a ¦ one ¦ one.sku ¦ one[].sku
  lines.sku ¦ lines.marks ¦ lines.marks[0] ¦ (lines.marks)[0] ¦ lines[-1].qty ¦ lines[[0, 2]].qty
  lines[qty > 1].sku ¦ lines[qty > 4].sku[] ¦ lines[sku = "b"][1].qty ¦ lines[cents].qty ¦ grid[0][1]
  name.length ¦ tags.length ¦ constructor ¦ owner.toString ¦ owner.* ¦ **.sku ¦ $.id ¦ lines.$$.id
  lines.[sku, qty] ¦ lines.{"n": qty} ¦ lines{sku: $sum(qty)} ¦ [tags, [id], 1..3]
  lines^(sku, >qty).qty ¦ lines^(>cents).sku ¦ {"a": missing, "b": lines.qty} ¦ [1, 2].($ * 2)
  id * 2 + 1 ¦ id % 4 ¦ -id ¦ id + missing ¦ id < missing ¦ missing != 1 ¦ nothing = null
  owner = {"email": "ADA@EXAMPLE.COM", "first": "Ada"} ¦ "big" in tags ¦ id in id ¦ "a" < "B"
  id & nothing & missing & tags ¦ 0.1 + 0.2 & "" ¦ none or id ¦ id and "" ¦ none ? 1 ¦ missing ?? 2
  0 ?: 5 ¦ <<No. {id}>> ¦ lines[sku ~> /B/i].qty ¦ name ~> $trim ~> $uppercase() ¦ id.$string()
  ($a := 2; $b := $a * id; ($a := 9); [$a, $b]) ¦ ($count := 3; $count + 1)
  ($down := function($n) { $n = 0 ? "done" : $down($n - 1) }; $down(50))
  ($adder := function($a) { function($b) { $a + $b } }; $adder(1)(2))
  $map(tags, function($t, $i) { $i & $t }) ¦ $map(grid[0], $string) ¦ $map(id, function($n) { $n })
  $filter(lines, function($l) { $l.cents }).sku ¦ $reduce(lines.qty, function($a, $b) { $a * $b }, 2)
  $single(tags, function($t) { $t = "big" }) ¦ $sift(owner, function($v, $k) { $k = "first" })
  $each(owner, function($v, $k) { $k & $v }) ¦ $sort(tags) ¦ $distinct(tags) ¦ $keys(lines)
  $sort(lines, function($a, $b) { $a.sku >= $b.sku }).qty ¦ $spread(one) ¦ $merge(lines)
  $sum(lines.(qty * cents)) ¦ $sum(none) ¦ $max(lines.qty) ¦ $min(none) ¦ $count(missing)
  $join(tags, ";") ¦ $join(none, ";") ¦ $join("x", ";") ¦ $lowercase(owner.email) ¦ $lowercase(missing)
  $substring(emoji, 1, 2) ¦ $substring(name, -3) ¦ $substring(name, 1, 4) ¦ $length(emoji)
  $pad(emoji, -7, "#") ¦ $round(2.5) ¦ $number("1e3") ¦ $number("007") ¦ $string(lines, true)
  $split(name, /\s+/) ¦ $split(name, " ", 2) ¦ $contains(name, /bolts/i) ¦ $match(name, /(\w)(\w+)/)
  $replace(name, /(\w+)/, "<$1$$$7>", 1) ¦ $replace(name, " ", "$0", 2) ¦ $replace(name, /^ /, "x")
  $replace(name, /(\w)\w+/, function($m) { $uppercase($m.match) & $m.start & $m.end & $m.groups[0] }, 1)
  $replace(name, /\w+/, function($m) { $join($keys($m)) }) ¦ function($a, $a) { $a }(1, 2)
  $fromMillis(1709632800250) ¦ $fromMillis(0) ¦ $toMillis("2024-03-05T10:00:00.2509Z")
  lines.{"sku": sku, "cents": cents} ¦ $map([1, 2], function($n) { $n := $n + 1 })
  $formatNumber(1234.5, "#,##0.00") ¦ $fromMillis(0, "[Y]") ¦ $toMillis("2024-03-05T10:00:00+01:00")
  $type(nothing) ¦ $not(none) ¦ $exists(nothing) ¦ $now() = $now() ¦ $v.sku ¦ $w.first ¦ $v[0].qty`;

const LEFT_TO_THE_LIBRARY = String.raw`
  lines#$i.{"at": $i} ¦ lines@$l.tags.($l.sku & $) ¦ lines.marks.%.sku ¦ $eval("id + $w.n")
  $ ~> |lines|{"total": qty * 2}, "marks"| ¦ $map(tags, $substring(?, 0, 1)) ¦ ($trim ~> $length)(name)
  function($n)<n:n>{ $n + 1 }(id) ¦ $replace(name, /\w+/, function($m) { $type($m.next) })
  $match("b", /(a)?b/) ¦ [$a := 1, 2]
  ($down := function($n) { $n = 0 ? "done" : $down($n - 1) }; $down(20000))`;

const FAILING = `
  name + 1 ¦ 1 - name ¦ -name ¦ id < name ¦ nothing > 1 ¦ [1..1.5] ¦ {id: 1} ¦ {"a": 1, "a": 2}
  $lowercase(id) ¦ $sum(tags) ¦ $number("x") ¦ $nope(1) ¦ id() ¦ id ~> name ¦ lines^(marks)
  $error("Out of stock") ¦ $assert(false) ¦ $string(1 / 0) ¦ (1 / 0) + 1 ¦ $sort([1, "a"])
  $replace(name, "", "x") ¦ $split("ab", /x*/) ¦ $single(tags) ¦ $eval("1 +") ¦ $uppercase()
  $replace(name, /\\w/, function($m) { 1 }) ¦ [$pad(name, 3), $pad(name, "3")]`;

function casesIn(text: string): string[] {
  return text.trim().split(/\s*[¦\n]\s*/);
}

const BINDINGS = frozen({ v: ORDER.lines, w: { first: 'Bo', n: 1 } });

type Outcome = { value: unknown } | { code: string | undefined; message: string };

function outcomeOf(result: Promise<unknown>): Promise<Outcome> {
  return result.then(
    (value) => ({ value: value === undefined ? value : JSON.parse(JSON.stringify(value)) }),
    ({ code, message }) => ({ code, message }),
  );
}

/** The library as published, on copies, since it changes what it is given. */
async function libraryOutcome(source: string, record: Value | undefined, bindings: object) {
  const copy = (data: unknown) => (data === undefined ? data : JSON.parse(JSON.stringify(data)));
  const given = [copy(record), copy(bindings)];
  const outcome = await outcomeOf(jsonata(source).evaluate(given[0], given[1]));
  // Two faults of the library are no standard to hold: it crashes on some functions passed in a
  // tail call, and grouping an empty list adds an item to it.
  const hasCrashed = 'code' in outcome && outcome.code === undefined;
  fc.pre(!hasCrashed && JSON.stringify(given) === JSON.stringify([record, bindings]));
  return outcome;
}

async function expectAgreement(source: string): Promise<Outcome> {
  const expected = await libraryOutcome(source, ORDER, BINDINGS);
  for (const evaluate of [asUsual, onLibrary]) {
    const result = evaluate(source, ORDER, scopeWith(BINDINGS));
    if ('value' in expected) expect(await result).toStrictEqual(expected.value);
    else {
      const message = expect.stringContaining(expected.message);
      await expect(result).rejects.toMatchObject({ name: 'FormulaError', ...expected, message });
    }
  }
  return expected;
}

test.each([
  ['[none{"a": 1}]', [{ a: 1 }]],
  ['function($l) { $map($l, $count) }(grid)', [2, 1, 0]],
  ['function($l) { $sort($l, function($a, $b) { $a < $b }) }(tags)', ['new', 'new', 'big']],
  ['$match(name, /B\\w+/).match ?? "none"', 'Bolts'],
])('where the library is at fault, both evaluators are right: %s', async (source, expected) => {
  expect(await asUsual(source, ORDER)).toStrictEqual(expected);
  expect(await onLibrary(source, ORDER)).toStrictEqual(expected);
});

describe('written cases give the answer of the library', () => {
  const evaluate = (source: string) => compileFormula(source).evaluate(ORDER, scopeWith(BINDINGS));

  test.each(casesIn(COMPILED))('compiled: %s', async (source) => {
    expect(await expectAgreement(source)).toHaveProperty('value');
    expect(evaluate(source)).not.toBeInstanceOf(Promise);
  });

  test.each(casesIn(LEFT_TO_THE_LIBRARY))('left to the library: %s', async (source) => {
    expect(await expectAgreement(source)).toHaveProperty('value');
    await expect(evaluate(source)).resolves.toBeDefined();
  });

  test.each(casesIn(FAILING))('failing: %s', async (source) => {
    expect(await expectAgreement(source)).toHaveProperty('code');
  });
});

const key = fc.constantFrom('a', 'b', 'c');

const { data, record } = fc.letrec<{ data: Value; record: Value }>((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(0, 1, 2, -1, 1.5, '', 'a', 'b', 'a b', '12', '😀a', true, false, null),
    fc.array(tie('data'), { maxLength: 3 }),
    fc.array(tie('record'), { maxLength: 3 }),
    tie('record'),
  ),
  record: fc.record(
    { a: tie('data'), b: tie('data'), c: tie('data') },
    { requiredKeys: ['a'], noNullPrototype: true },
  ),
}));

/** Each `§` stands for a formula, and each `¤` for a key. */
const SHAPES = casesIn(`
  ¤.¤ ¦ ¤.¤.¤ ¦ (§).¤ ¦ ¤.(§) ¦ ¤[§] ¦ ¤[§].¤ ¦ (§)[§] ¦ ¤[0] ¦ ¤[-1][0] ¦ ¤[§][§] ¦ ¤[].¤ ¦ (§)[] ¦ ¤.*
  $v.¤ ¦ $v.¤.¤ ¦ $v.¤[§] ¦ $v[§] ¦ $$.¤ ¦ $.¤ ¦ **.¤ ¦ ¤.[§] ¦ ¤.[§][] ¦ [§, §] ¦ [[§], §] ¦ [¤, $].¤ ¦ [0..2]
  {"a": §, "b": §} ¦ ¤.{"a": §} ¦ ¤{$string(¤): §} ¦ (§){"a": §} ¦ ¤^(¤) ¦ (§)^(>$) ¦ ¤^(>¤, ¤)[0] ¦ -(§)
  (§) + (§) ¦ (§) * (§) ¦ (§) = (§) ¦ (§) != (§) ¦ (§) < (§) ¦ (§) >= (§) ¦ (§) & (§) ¦ (§) in (§)
  (§) and (§) ¦ (§) or (§) ¦ (§) ? (§) : (§) ¦ (§) ? (§) ¦ (¤) ?? (§) ¦ (¤) ?: (§) ¦ ($x := §; §)
  $count(§) ¦ $sum(§) ¦ $max(§) ¦ $min(§) ¦ $string(§) ¦ ¤.$string() ¦ $number(§) ¦ $boolean(§) ¦ $not(§)
  $exists(§) ¦ $type(§) ¦ $keys(§) ¦ $spread(§) ¦ $merge(§) ¦ $distinct(§) ¦ $sort(§) ¦ $reverse(§)
  $append(§, §) ¦ $zip(§, §) ¦ $lookup(§, "a") ¦ $join(§, "-") ¦ $length(§) ¦ (§) ~> $uppercase()
  $substring($string(§), §) ¦ $substring($string(§), 1, 2) ¦ $split($string(§), /[ ,]/, 2)
  $replace($string(§), /(a)|b/, "$1$0") ¦ $match($string(§), /\\w(.)/) ¦ $contains(§, "a") ¦ (§) ~> $string
  $map(§, function($x) { § }) ¦ $map(§, function($v, $x) { § }) ¦ $map(§, $count)
  $filter(§, function($x) { § }) ¦ $reduce(§, function($v, $x) { § }) ¦ $sort(§, function($v, $x) { § })
  $each(§, function($x) { § }) ¦ $sift(§, function($x) { § }) ¦ function($x) { § }(§)`);

const leaf = fc.oneof(
  key,
  fc.constantFrom('$', '$x', '$v', '*', '0', '1', '-1', '"a"', '""', 'true', 'null', '[]'),
);

function formulas(depth: number): fc.Arbitrary<string> {
  if (depth === 0) return leaf;
  const three = <Item>(item: fc.Arbitrary<Item>) => fc.array(item, { minLength: 3, maxLength: 3 });
  const composed = fc
    .tuple(fc.constantFrom(...SHAPES), three(formulas(depth - 1)), three(key))
    .map(([shape, operands, keys]) => {
      const next = { '§': operands.values(), '¤': keys.values() };
      return shape.replace(/[§¤]/g, (mark) => next[mark === '§' ? '§' : '¤'].next().value ?? mark);
    });
  return fc.oneof({ arbitrary: leaf, weight: 1 }, { arbitrary: composed, weight: 4 });
}

test('random formulas on random data give the answer of the library', async () => {
  const counts = { values: 0, compiled: 0 };
  const records = fc.oneof({ arbitrary: record, weight: 5 }, { arbitrary: data, weight: 1 });
  const property = fc.asyncProperty(formulas(3), records, data, async (source, input, v) => {
    const scope = scopeWith({ v: frozen(v) });
    const expected = await libraryOutcome(source, frozen(input), { v });
    const formula = compileFormula(source);
    const result = formula.evaluate(input, scope);
    const outcomes = await Promise.all(
      [Promise.resolve(result), onLibrary(source, input, scope)].map(outcomeOf),
    );
    if (!('value' in expected)) {
      for (const outcome of outcomes) expect(outcome).toHaveProperty('message');
      return;
    }
    expect(outcomes).toStrictEqual([expected, expected]);
    if (!formula.readsRecord) {
      expect(await outcomeOf(asUsual(source, undefined, scope))).toStrictEqual(expected);
    }
    counts.values++;
    if (!(result instanceof Promise)) counts.compiled++;
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
  // Agreement would prove nothing if most formulas failed, or were handed to the library.
  expect(counts.values).toBeGreaterThan(1500);
  expect(counts.compiled / counts.values).toBeGreaterThan(0.9);
});
