import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { ExactNumber, FatalError, fieldsFrom, parseJson, stringifyJson } from '@millrace/values';
import { describe, expect, test, vi } from 'vitest';
import { JSONATA_NAMES } from './builtins/jsonata.ts';
import {
  compileFormula,
  FormulaError,
  FormulaSyntaxError,
  formula,
  functionLibrary,
  functionNames,
  isTruthy,
  scopeWith,
} from './index.ts';
import { EVALUATORS, frozen, NO_VARIABLES, scopeWithLimits } from './test-support.ts';

const NEAR_MISS = `"${'a'.repeat(60)}!"`;

describe.each(EVALUATORS)('%s', (_name, evaluate) => {
  const A = '8202522731445525542';
  const B = '8202522731445525543';
  const exact = frozen(
    parseJson(
      `{"a": ${A}, "b": ${B}, "same": ${A}, "rows": [{"id": ${B}}, {"id": ${A}}, {"id": 5}]}`,
    ),
  );

  test.each([
    ['a', A],
    [`[${A}, -${A}, 0.12345678901234567890]`, `[${A},-${A},0.12345678901234567890]`],
    [
      `[a = b, a = same, a != b, a = ${A}, a = {}, a = "${A}"]`,
      '[false,true,true,true,false,false]',
    ],
    ['[a < b, a >= b, a > 5, {"x": a} = {"x": b}]', '[true,false,true,false]'],
    ['[a in [b, 1], a in [b, same]]', '[false,true]'],
    ['"#" & a', `"#${A}"`],
    ['<<#{a}>>', `"#${A}"`],
    ['$string({"id": a})', `"{\\"id\\":${A}}"`],
    ['[a ? 1 : 0, a and true, $boolean(a), $not(a), $type(a)]', '[1,true,true,false,"number"]'],
    [`rows[id = ${A}].id`, A],
    ['$count($filter(rows, function($row) { $row.id }))', '3'],
    ['$sift(rows[0], function($id) { $id })', `{"id":${B}}`],
    ['$sort(rows.id)', `[5,${A},${B}]`],
    ['$sort(rows, function($l, $r) { $l.id < $r.id }).id', `[${B},${A},5]`],
    ['[$max(rows.id), $min([a, b]), $distinct([a, b, same])]', `[${B},${A},${A},${B}]`],
    ['[$keys(a), a.*, $spread(a)]', `[${A}]`],
    ['(rows ~> |$|{"n": 1}|)[0]', `{"id":${B},"n":1}`],
    [`$eval("b = ${A}")`, 'false'],
    [`$parseJson("[${A}]")[0] = a`, 'true'],
    ['[$number(a), a.$number()] = [8202522731445526e3, 8202522731445526e3]', 'true'],
  ])('exact numbers: %s', async (source, json) => {
    expect(stringifyJson((await evaluate(source, exact)) ?? null)).toBe(json);
  });

  test.each([
    'a + 1',
    '1 * a',
    '-a',
    '$sum(rows.id)',
    '$round(a)',
    'a.$abs()',
    '$floor(?)(a)',
    '$formatNumber(a, "0")',
    '[1..a]',
    '$roundHalfUp(a)',
  ])('%s would round, and is refused', async (source) => {
    await expect(evaluate(source, exact)).rejects.toThrow(/round.*\$number\(\)/);
  });

  test.each(['$merge([a])', '$each(a, $string)', '$sift(a, $boolean)'])(
    'an exact number is no object in %s',
    async (source) => {
      await expect(evaluate(source, exact)).rejects.toThrow(FormulaError);
    },
  );

  const years = frozen(
    fieldsFrom([
      ['name', 'x'],
      ['2024', 1],
      ['2023', 2],
    ]),
  );

  test.each([
    ['{"b": 1, "2024": 2, "7": 3}', '{"b":1,"2024":2,"7":3}'],
    ['[3, 1, 3]{$string($): $count($)}', '{"3":2,"1":1}'],
    ['$keys({"b": 1, "2024": 2})', '["b","2024"]'],
    ['$keys([$, {"1": 0}])', '["name","2024","2023","1"]'],
    ['$merge([$, {"1": 0, "name": "y"}])', '{"name":"y","2024":1,"2023":2,"1":0}'],
    ['$string($)', '"{\\"name\\":\\"x\\",\\"2024\\":1,\\"2023\\":2}"'],
    ['[*, $merge([$]).*]', '["x",1,2,"x",1,2]'],
    ['$each($, function($v, $k) { $k })', '["name","2024","2023"]'],
    ['$sift($, function($v) { $v != 1 })', '{"name":"x","2023":2}'],
    ['$ ~> |$|{"1": 0}, "2024"|', '{"name":"x","2023":2,"1":0}'],
    ['{"all": $}', '{"all":{"name":"x","2024":1,"2023":2}}'],
  ])('written key order: %s', async (source, json) => {
    expect(stringifyJson((await evaluate(source, years)) ?? null)).toBe(json);
  });

  test('keys that every JavaScript object inherits are ordinary keys', async () => {
    const record = frozen(parseJson('{"__proto__": {"a": 1}, "constructor": 2, "plain": {}}'));
    const source = `[__proto__.a, constructor, a, plain.constructor, plain.__proto__, plain.toJSON,
      {"__proto__": 3}, $merge([$]).__proto__, $constructor, $__proto__]`;
    expect(stringifyJson((await evaluate(source, record)) ?? null)).toBe(
      '[1,2,{"__proto__":3},{"a":1}]',
    );
  });

  test('names and literals never become code', async () => {
    const hostile = '"]; throw 1; //*/ \u2028';
    const source = `\`${hostile}\` & ${JSON.stringify(hostile)}`;
    expect(await evaluate(source, { [hostile]: '!' })).toBe(`!${hostile}`);
  });

  test('a result carries no marks into the next formula', async () => {
    const record = frozen({ one: [{ id: 1 }], none: [] });
    const result = await evaluate('{"ids": one.id[], "pair": one.[id], "none": none[]}', record);
    expect(result).toStrictEqual({ ids: [1], pair: [1], none: [] });
    expect(await evaluate('one.id[]', record)).toStrictEqual([1]);
    expect(await evaluate('ids', result)).toStrictEqual([1]);
  });

  test('calling an object fails and leaves it unchanged', async () => {
    const record = { owner: { name: 'Ada' } };
    await expect(evaluate('owner()', record)).rejects.toMatchObject({ code: 'T1006' });
    expect(record).toStrictEqual({ owner: { name: 'Ada' } });
  });

  test('a result holds no function, gap or infinity', async () => {
    expect(await evaluate('{"f": $sum, "groups": $match("b", /(a)?b/).groups}')).toStrictEqual({
      groups: [null],
    });
    await expect(evaluate('$now')).rejects.toThrow(/is a function/);
    await expect(evaluate('1 / 0')).rejects.toMatchObject({ code: 'D1001' });
    await expect(evaluate('{"ratio": 0 / 0}')).rejects.toMatchObject({ code: 'D1001' });
  });

  test('a time with no zone is UTC', async () => {
    const source = `["2024-03-05T10:00:00", "2024-03-05T10:00:00.5", "2024-03-05", "2024-03", "2024",
      "2024-03-05T10:00:00+0100"].$toMillis()`;
    const ten = Date.UTC(2024, 2, 5, 10);
    expect(await evaluate(source)).toEqual([
      ten,
      ten + 500,
      Date.UTC(2024, 2, 5),
      Date.UTC(2024, 2),
      Date.UTC(2024, 0),
      ten - 3_600_000,
    ]);
    await expect(evaluate('$toMillis("2024-19-39")')).rejects.toMatchObject({ code: 'D3110' });
  });

  test('a member of an outside variable is read without the rest of it', async () => {
    const scope = scopeWith({ from: { companies: { id: 4, tags: [{ n: 1 }] } } });
    const variable = vi.spyOn(scope, 'variable');
    const source = '[$from.companies.id, $sum($from.companies.tags.n)]';
    expect(await evaluate(source, {}, scope)).toEqual([4, 1]);
    expect(await evaluate('$from.companies.id', {}, scope)).toBe(4);
    expect(variable).not.toHaveBeenCalled();
  });

  test('a variable may share its name with a function', async () => {
    const scope = scopeWith({ count: 3, last: { id: 1 } });
    expect(await evaluate('[$count, $last.id]', {}, scope)).toEqual([3, 1]);
  });

  test('only a literal text of $eval sees outside variables', async () => {
    const scope = scopeWith({ input: { key: 'k' } });
    const source = `($own := 1; {"direct": $input.key, "literal": $eval("$input.key"),
      "data": $eval(text), "passed": $eval(path, $input), "own": $eval(local)})`;
    const record = { text: '$input.key & ""', path: 'key', local: '$own' };
    expect(await evaluate(source, record, scope)).toEqual({
      direct: 'k',
      literal: 'k',
      data: '',
      passed: 'k',
      own: 1,
    });
  });

  test.each([
    '($again := function() { $again() }; $again())',
    '($tree := function($n) { $n = 0 ? 1 : $tree($n - 1) + $tree($n - 1) }; $tree(60))',
    '($all := [1..9999]; $map($all, function($a) { $count($map($all, function($b) { $all[$ = $b] })) }))',
    '[1..9999999].[1..9999999]',
    '$reduce([1..60], function($list, $n) { $append($list, $list) }, [1])',
    '$eval("($again := function() { $again() }; $again())")',
    ...['$contains', '$match', '$split'].map((name) => `${name}(${NEAR_MISS}, /^(a+)+$/)`),
    `$replace(${NEAR_MISS}, /^(a+)+$/, function($found) { "" })`,
    `${NEAR_MISS} ~> /^(a+)+$/ ? 1 : 0`,
    `$eval('${NEAR_MISS} ~> /^(a+)+$/')`,
    '$contains($pad("", 999999, " ") & "!", /\\s+$/)',
  ])('a formula that runs away is fatal: %s', async (source) => {
    const running = evaluate(source, {}, scopeWithLimits({ formulaSeconds: 0.02 }));
    await expect(running).rejects.toThrow(FatalError);
    await expect(running).rejects.toThrow('"limits.formulaSeconds"');
  });

  test('a pattern that could run away, but does not, gives its matches', async () => {
    expect(await evaluate(`$match(${NEAR_MISS}, /(a+)+(!)/).groups[1]`)).toBe('!');
    expect(await evaluate(`(${NEAR_MISS} ~> /(a+)+!/).end`)).toBe(61);
  });

  test('recursion without end is a stack overflow', async () => {
    const scope = scopeWithLimits({ formulaSeconds: 600 });
    const running = evaluate('($f := function() { 1 + $f() }; $f())', {}, scope);
    await expect(running).rejects.toThrow(/^Stack overflow/);
  });

  test('a result may not nest past the limit', async () => {
    const source = '$reduce([1..300], function($inner, $n) { {"in": $inner} })';
    await expect(evaluate(source)).rejects.toThrow('"limits.nesting"');
  });

  test('an error quotes the formula, cut short', async () => {
    const source = `name + 1 /* ${'long '.repeat(100)} */`;
    await expect(evaluate(source, { name: 'x' })).rejects.toThrow(
      /^The left side of the "\+" operator must evaluate to a number \(formula: name \+ 1 .{71}…\)$/,
    );
  });
});

test('order-by sorts exact numbers, or says that it cannot', async () => {
  const ids = [new ExactNumber('9007199254740993'), new ExactNumber('9007199254740992'), 5];
  const sorted = await formula('$^($)').evaluate(ids);
  expect(String(sorted)).toBe('5,9007199254740992,9007199254740993');
  await expect(formula('$^($)#$i').evaluate(ids)).rejects.toThrow(/too many digits/);
});

test('data cannot pose as a function of the library', async () => {
  const record = { f: { _jsonata_lambda: true } };
  await expect(formula('f()').evaluate(record)).rejects.toThrow('the key "_jsonata_lambda"');
});

test('a part of the record is passed on without a copy', () => {
  const record = { owner: { name: 'Ada' } };
  expect(compileFormula('owner').evaluate(record, NO_VARIABLES)).toBe(record.owner);
});

test('formula() always gives a promise', async () => {
  await expect(formula('1 + 1').evaluate()).resolves.toBe(2);
  await expect(formula('price * $rate').evaluate({ price: 4 }, { rate: 2 })).resolves.toBe(8);
  await expect(formula('$parseJson("{")').evaluate()).rejects.toThrow(FormulaError);
});

test.each([
  ['a + * )', 7, 'S0201'],
  ['(a', 2, 'S0203'],
  ['', 1, 'S0207'],
  ['$match(a, /+/)', 1, undefined],
  ['('.repeat(50_000), 1, undefined],
])('syntax error %#', (source, position, code) => {
  expect(() => compileFormula(source)).toThrow(FormulaSyntaxError);
  expect(() => compileFormula(source)).toThrow(expect.objectContaining({ position, code }));
});

test('isTruthy', () => {
  const falsy = [undefined, null, false, 0, '', [], {}, [0, ['']]];
  const truthy = [true, -1, '0', [0, 1], { a: null }, new ExactNumber('1e999')];
  expect([...falsy, ...truthy].filter(isTruthy)).toEqual(truthy);
});

test("the names are all of the library's, and ours hide none of them", () => {
  const source = readFileSync(createRequire(import.meta.url).resolve('jsonata'), 'utf8');
  const defined = [...source.matchAll(/\.bind\('(\w+)', defineFunction/g)].map(([, name]) => name);
  expect([...JSONATA_NAMES].sort()).toEqual(defined.sort());
  expect(functionNames).toHaveLength(defined.length + functionLibrary.length);
});
