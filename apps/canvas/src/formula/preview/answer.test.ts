import { ExactNumber, type Value } from '@millrace/values';
import { expect, test } from 'vitest';
import type { FormulaKind } from '../kind.ts';
import { answer } from './answer.ts';

const RECORDS: Value[] = [
  { id: new ExactNumber('8202522731445525542'), name: 'Mill', size: 3 },
  { id: 2, name: null, size: 0 },
];

function ask(source: string, kind: FormulaKind = 'formula', records = RECORDS) {
  const samples = records.map((record) => ({ record, variables: { index: 0 } }));
  return answer({ kind, source, current: 0 }, samples);
}

test('gives the result for the current sample, and counts over all of them', async () => {
  expect((await ask('id')).result?.text).toBe('8202522731445525542');
  expect((await ask('#{{ $index }} {{ name }}', 'template')).result?.text).toBe('"#0 Mill"');
  expect((await ask('other', 'fieldPath')).result?.isMissing).toBe(true);
  expect((await ask('$lowercase(name)')).counts).toEqual({ samples: 2, matches: 1, failures: 1 });
});

test.each([
  ['formula', 'size + + 1', '+', 7],
  ['formula', '1 + size * name', '*', 9],
  ['formula', "'a' & $uppercase(size)", '$uppercase(', 6],
  ['formula', "'a' & $parseNumber(name)", '$parseNumber', 6],
  ['template', '{{ size * 2 }} {{ name * 2 }}', '*', 23],
  ['template', 'a {{ size', '{{', 2],
] as const)('marks the place where the %s %s fails', async (kind, source, marked, from) => {
  const { error } = await ask(source, kind);
  expect(error?.place).toEqual({ from, to: from + marked.length });
  expect(error?.message).not.toContain('(formula:');
});

test('gives no result that the samples cannot tell', async () => {
  expect(await ask('name', 'formula', [])).toEqual({ traps: [] });
  expect(await ask('name', 'formula', [{}])).toEqual({ traps: [] });
  expect(await ask('$pointer')).toEqual({ unknown: 'pointer', traps: [] });
  expect((await ask('1 + 1', 'formula', [])).result?.text).toBe('2');
});

test('suggests the field that a slip was meant to be', async () => {
  expect((await ask('nmae')).traps).toMatchObject([{ fix: 'name' }]);
});
