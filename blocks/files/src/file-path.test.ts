import { given, output, outputOf } from '@millrace/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderWith } from './test-support.ts';

const stem = fc
  .string({ unit: fc.constantFrom(...'ab*?[]{},()|+@!^$"- é'), minLength: 1, maxLength: 4 })
  .filter((text) => !text.includes('{{'));

test('a value in a glob matches only itself, whatever wildcards it holds', async () => {
  const stems = fc.uniqueArray(stem, { minLength: 40, maxLength: 40 });
  const property = fc.asyncProperty(stems, async (values) => {
    const { options } = folderWith(
      Object.fromEntries(values.map((value) => [`${value}_1.json`, JSON.stringify([value])])),
    );
    const blocks = {
      wanted: given(values.map((value) => ({ value }))),
      file: { type: 'file.read', from: 'wanted', with: { path: '{{ value }}_*.json' } },
      out: output('file'),
    };
    expect(await outputOf(blocks, options)).toEqual(values);
  });
  await fc.assert(property, { seed: 1, numRuns: 5, endOnFailure: true });
});
