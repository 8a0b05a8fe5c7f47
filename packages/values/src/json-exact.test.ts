import { expect, it } from 'vitest';
import { ExactNumber } from './exact-number.ts';
import { parseJson } from './json-parse.ts';
import { stringifyJson } from './json-stringify.ts';

const ID = '8202522731445525542';

it.for([
  `{"\\u0000${ID}":"\\u0000${ID}","id":${ID},"\\u0000":["\\u0000","\\u0000\\u0000",""]}`,
  `{"__proto__":${ID},"text":"a \\" ${ID} \\\\","more":[-${ID},1e400,0.5,12345]}`,
  ID,
])('reads %s as it was written', (text) => {
  expect(stringifyJson(parseJson(text))).toBe(text);
});

it('tells a long number from text that looks like its stand-in', () => {
  const [number, text] = parseJson(`[${ID}, "\\u0000${ID}"]`);
  expect(number).toBeInstanceOf(ExactNumber);
  expect(text).toBe(`\0${ID}`);
});

it.for([`{${ID} :1}`, `[0${ID}]`, `[${ID} 1]`, `[${ID}.]`, `[+${ID}]`, `[${ID}, "a`])(
  'refuses %s in the words of JSON.parse',
  (text) => {
    let refusal: unknown;
    try {
      JSON.parse(text);
    } catch (error) {
      refusal = error;
    }
    expect(refusal).toBeInstanceOf(SyntaxError);
    expect(() => parseJson(text)).toThrow(refusal);
  },
);

it('holds text with a long number to the limit on nesting', () => {
  expect(stringifyJson(parseJson(`[[${ID}]]`, 2))).toBe(`[[${ID}]]`);
  expect(() => parseJson(`[[[${ID}]]]`, 2)).toThrow('nesting');
});
