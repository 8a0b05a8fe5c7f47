import { expect, test } from 'vitest';
import type { SampleScope } from '../../editor/samples/sample-context.ts';
import { fieldSuggestions, variableSuggestions, wordAt } from './suggestions.ts';

const record = { id: 7, items: [{ sku: 'a' }, { 'unit price': 2 }] };
const scope: SampleScope = {
  samples: [{ record, variables: { from: { rows: { city: 'Lyon' } } } }],
  current: 0,
  names: { from: ['rows', 'other'], after: ['save'], input: ['day'], vars: [] },
  own: ['pointer'],
};

function offeredAfter(source: string, syntax: 'formula' | 'template' = 'formula') {
  const word = wordAt(source, syntax, source.length);
  return word && fieldSuggestions(word, scope).map(({ text }) => text);
}

test.each([
  ['$sum(i', ['id', 'items', 'items.sku', 'items.`unit price`']],
  ['items.', ['sku', '`unit price`']],
  ['items[sku = 1].`un', ['sku', '`unit price`']],
  ['items[', ['sku', '`unit price`']],
  ['items.{"a": $string(', ['sku', '`unit price`']],
  ['$from.', ['rows', 'other']],
  ['$from.rows.', ['city']],
  ['$input.d', ['day']],
  ['$after.save.', ['records', 'rejected', 'path', 'paths', 'last']],
  ['$first(items).', []],
  ["id & 'i", undefined],
  ['id an', undefined],
  ['12', undefined],
])('after %s it offers %j', (source, offered) => {
  expect(offeredAfter(source)).toEqual(offered);
});

test('in a template it offers nothing outside the braces', () => {
  expect(offeredAfter('{{ id }} items.', 'template')).toBeUndefined();
  expect(offeredAfter('{{ id }} {{ items.', 'template')).toEqual(['sku', '`unit price`']);
});

test("variables are the formula's, the block's and the flow's", () => {
  const labels = variableSuggestions('($n := 1; function($a, $b) { $', scope).map(
    ({ label }) => label,
  );
  expect(labels.slice(0, 5)).toEqual(['$n', '$a', '$b', '$pointer', '$from']);
});
