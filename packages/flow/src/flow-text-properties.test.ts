import { stringifyJson } from '@millrace/values';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFlowText, parseInOrder } from './flow-text.ts';
import { FlowError } from './problem.ts';

const seeded = { seed: 1, numRuns: 500 };
const quoted = fc
  .string({ unit: fc.constantFrom(...'a12"\\{[,\né', '//', '/*', '__proto__'), maxLength: 3 })
  .map((text) => JSON.stringify(text));
const scalar = fc.oneof(
  quoted,
  fc.bigInt(-(10n ** 25n), 10n ** 25n).map(String),
  fc.constantFrom('null', 'true', '0.5', '0.12345678901234567890', '1e400'),
);

const withCommas = (items: string[][]) =>
  items.flatMap((item, at) => (at === 0 ? item : [',', ...item]));

/** The tokens of a JSON document. */
const { tokens } = fc.letrec<{ tokens: string[] }>((tie) => ({
  tokens: fc.oneof(
    { maxDepth: 3 },
    scalar.map((token) => [token]),
    fc.array(tie('tokens'), { maxLength: 3 }).map((items) => ['[', ...withCommas(items), ']']),
    fc
      .uniqueArray(fc.tuple(quoted, tie('tokens')), { maxLength: 4, selector: ([key]) => key })
      .map((members) => members.map(([key, value]) => [key, ':', ...value]))
      .map((members) => ['{', ...withCommas(members), '}']),
  ),
}));

test('every digit and the order of keys are kept, whatever comments lie between', () => {
  const gap = fc.constantFrom('', ' ', '\r\n', '/* "{[ */', '// ]}"\n');
  const property = fc.property(tokens, fc.infiniteStream(gap), (document, gaps) => {
    const text = document.map((token) => token + gaps.next().value).join('');
    expect(stringifyJson(parseFlowText(text))).toBe(document.join(''));
  });
  fc.assert(property, seeded);
});

test('a file that is cut short is refused, with a place', () => {
  const property = fc.property(tokens, fc.nat(), (document, cut) => {
    const text = `{"blocks":${document.join('')}}`;
    expect(() => parseFlowText(text.slice(0, cut % text.length))).toThrow(/line 1, column \d+/);
  });
  fc.assert(property, seeded);
});

test('a damaged file reads as JSON.parse reads it, or is refused as a flow with a mistake', () => {
  const damage = fc.constantFrom('', ...'{}[]":\\-.e0\0\n');
  const property = fc.property(tokens, fc.nat(), damage, (document, place, stray) => {
    const whole = document.join('');
    const at = place % whole.length;
    const text = whole.slice(0, at) + stray + whole.slice(at + 1);
    // A comment or a last comma is more than JSON allows.
    fc.pre(!/\/[/*]|,\s*[\]}]/.test(text));
    let read: string;
    try {
      read = stringifyJson(parseFlowText(text));
    } catch (error) {
      if (!(error instanceof FlowError)) throw error;
      if (!error.message.includes('a second time')) expect(() => JSON.parse(text)).toThrow();
      return;
    }
    expect(JSON.stringify(JSON.parse(read))).toBe(JSON.stringify(JSON.parse(text)));
  });
  fc.assert(property, { ...seeded, numRuns: 2000 });
});

test('JSON with a whole number for a key may be as deep as its caller allows', () => {
  const text = `{"b":1,"2024":${'['.repeat(250)}${']'.repeat(250)}}`;
  expect(stringifyJson(parseInOrder(text, 251))).toBe(text);
  expect(() => parseInOrder(text, 250)).toThrow('"limits.nesting"');
});
