import {
  compileFormula,
  compileTemplate,
  functionNames,
  parseJson,
  scopeWith,
  stringifyJson,
} from '@millrace/kit';
import { toString as textOf } from 'mdast-util-to-string';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { examplesOf } from './coverage.ts';
import { inlineCodeOf, WRITTEN_PAGES } from './manual.ts';

const COMPILERS = {
  Formula: compileFormula,
  'Write instead': compileFormula,
  Template: compileTemplate,
};

/** Each cell of a "Gives" column that follows a column of formulas, on a page with a record. */
function claimsOn({ page, text }) {
  const claims = [];
  visit(page.tree, 'table', (table) => {
    const [headings, ...rows] = table.children.map((row) =>
      row.children.map((cell) => textOf(cell)),
    );
    headings.forEach((heading, column) => {
      const compile = COMPILERS[heading];
      if (!compile || headings[column + 1] !== 'Gives') return;
      for (const row of rows) {
        claims.push({
          compile,
          record: parseJson(text),
          source: row[column],
          result: row[column + 1],
        });
      }
    });
  });
  return claims;
}

const records = examplesOf('json').filter(({ marks }) => marks.has('record'));

test('each record has formulas that read it', () => {
  expect(records).not.toEqual([]);
  expect(records.filter((record) => claimsOn(record).length === 0)).toEqual([]);
});

test.each(records.flatMap(claimsOn))('$source gives $result', async (claim) => {
  const expression = claim.compile(claim.source);
  const evaluate = async () => expression.evaluate(claim.record, scopeWith({}));
  const given = await evaluate().then(
    (value) => (value === undefined ? 'Nothing' : stringifyJson(value)),
    () => 'An error',
  );
  expect(given).toBe(claim.result);
});

test.each(WRITTEN_PAGES)('the functions that $path calls exist', (page) => {
  const called = inlineCodeOf(page).flatMap((code) => code.match(/(?<=\$)\w{2,}(?=\()/g) ?? []);
  expect(called.filter((name) => !functionNames.includes(name))).toEqual([]);
});
