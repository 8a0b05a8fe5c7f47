import { fieldsFrom } from '@millrace/values';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileTemplate } from '../template.ts';
import { asUsual } from '../test-support.ts';
import { withMembersRenamed } from './references.ts';
import { meaningOf, spelledPath, spelledText } from './spelling.ts';
import { formulaSpans, tokensOf } from './tokens.ts';

const AWKWARD = [
  'and',
  'in',
  'null',
  'function',
  '`',
  "'",
  '"',
  '\\',
  ' ',
  '.',
  '-',
  '$',
  '1',
  'é',
];
const awkwardText = fc.oneof(
  fc.string({ unit: fc.constantFrom(...AWKWARD, 'a', '\n', '«', '}}', '/*'), maxLength: 4 }),
  fc.string({ unit: 'binary', maxLength: 4 }),
);

describe('tokensOf', () => {
  test.each([
    ['a / b / c', 'name operator name operator name'],
    ['$match(a, /[/]x/i)', 'variable operator name operator regex operator'],
    ['and and `or` in null', 'name operator name operator constant'],
    ["1.5e3 /* 'x */ & 'unfinished", 'number comment operator string'],
    ['<<a {b} c>> & «d»', 'string name string operator string'],
  ])('%s', (source, types) => {
    const tokens = tokensOf(source, 'formula');
    expect(tokens.map(({ type }) => type).join(' ')).toBe(types);
  });

  test.each(["a{{ '}}' }}b{{c}}", '{{ {"a": {"b": 1}}}}}', '{{ a /* }} */ }}', '{{ /}}{{/ }}'])(
    'ends each formula of %s where a template does',
    (source) => {
      const spans = formulaSpans(source, 'template');
      const formulas = compileTemplate(source).parts.filter((part) => typeof part !== 'string');
      expect(spans.map(({ from, to }) => source.slice(from, to).trim())).toEqual(
        formulas.map((formula) => formula.source),
      );
    },
  );
});

describe('spelling', () => {
  test.each([
    [['address', 'city'], 'address.city'],
    [['Order date', 'a.b', '2024', 'in', 'größe'], '`Order date`.`a.b`.`2024`.`in`.größe'],
    [['items', 0, 'a`b'], "items[0].$lookup($, 'a`b')"],
    [[1], '$[1]'],
    [[], '$'],
  ])('%j is %s', (steps, formula) => {
    expect(spelledPath(steps)).toBe(formula);
  });

  test('any name is read by its spelling, and any text by its own', async () => {
    await fc.assert(
      fc.asyncProperty(awkwardText, awkwardText, async (outer, inner) => {
        const record = fieldsFrom([[outer, fieldsFrom([[inner, 7]])]]);
        expect(await asUsual(spelledPath([outer, inner]), record)).toBe(7);
        expect(await asUsual(spelledText(outer))).toBe(outer);
        expect(tokensOf(spelledText(outer), 'formula').map(meaningOf)).toEqual([outer]);
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});

describe('withMembersRenamed', () => {
  const names = new Map([
    ['a', 'z'],
    ['b', 'null'],
  ]);

  test.each([
    ['$from.a.a + $from.ab + $vars.a + a', '$from.z.a + $from.ab + $vars.a + a'],
    ['$from.`a` & $from . /* c */ "a" & $from.b', '$from.z & $from . /* c */ z & $from.`null`'],
    ["'$from.a' & `$from.a` & $match(x, /$from.a/) /* $from.a */", undefined],
    ['<<$from.a {$from.a}>>', '<<$from.a {$from.z}>>'],
    ['($from := $from.a; $from.a) & $from.a', '($from := $from.z; $from.a) & $from.z'],
    ['function($from) { $from.a }($from.a)', 'function($from) { $from.a }($from.z)'],
    ['$from.a & (', '$from.z & ('],
  ])('%s', (source, expected) => {
    expect(withMembersRenamed(source, 'formula', ['$from'], names)).toBe(expected ?? source);
  });
});
