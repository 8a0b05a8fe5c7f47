import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FormulaSyntaxError } from './errors.ts';
import { compileTemplate } from './template.ts';
import { NO_VARIABLES } from './test-support.ts';

const seeded = { seed: 1, numRuns: 200 };
const awkward = fc.constantFrom(...'a1 {}"\'`\\/*$()[]\né', '{{', '}}', '/*', '*/');
const anyText = fc.string({ unit: awkward });

const plain = anyText
  .filter((text) => !text.includes('{{') && !text.endsWith('{'))
  .map((text) => ({ source: text, filled: text }));

/** Ways to write a formula that gives this text, each with braces that do not end it. */
const formula = anyText.chain((text) => {
  const quoted = JSON.stringify(text);
  return fc
    .constantFrom(
      `{{${quoted}}}`,
      `{{ {"a":{"b":${quoted}}}.a.b }}`,
      `{{ /* }} */ ${quoted} }}`,
      `{{ $contains("{{}}", /{{}}/) ? ${quoted} }}`,
      `{{ {"}}":${quoted}}.\`}}\` }}`,
    )
    .map((source) => ({ source, filled: text }));
});

test('each formula ends where it was meant to, and the text around it is kept', async () => {
  const pieces = fc.array(fc.tuple(plain, formula), { maxLength: 3 }).map((pairs) => pairs.flat());
  const property = fc.asyncProperty(pieces, plain, async (leading, last) => {
    const all = [...leading, last];
    const template = compileTemplate(all.map(({ source }) => source).join(''));
    expect(await template.text({}, NO_VARIABLES)).toBe(all.map(({ filled }) => filled).join(''));
  });
  await fc.assert(property, seeded);
});

test('any text is a template, or has a mistake at a place inside it', () => {
  const property = fc.property(anyText, anyText, (before, inside) => {
    const source = `${before}{{${inside}}}`;
    try {
      compileTemplate(source);
    } catch (error) {
      if (!(error instanceof FormulaSyntaxError)) throw error;
      expect(error.position).toBeGreaterThanOrEqual(0);
      expect(error.position).toBeLessThanOrEqual(source.length);
    }
  });
  fc.assert(property, { ...seeded, numRuns: 1000 });
});
