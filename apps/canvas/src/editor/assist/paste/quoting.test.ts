import { expect, test } from 'vitest';
import { PasteError } from './paste-error.ts';
import { readRequest } from './read-request.ts';

const CHARACTERS = [...`ab 01'"\\$\`^%&|<>;#!(){}=-@é北\n\t`];
const URL_TEXT = 'https://api.example.com/items';

/** Park and Miller's generator, so that a failure can be repeated. */
function diceFrom(seed: number) {
  let state = seed;
  return (sides: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % sides;
  };
}

const hex = (character: string) => character.charCodeAt(0).toString(16).padStart(4, '0');
const forProgram = (text: string) =>
  `"${text.replace(/(\\*)("|$)/g, (_, slashes, quote) => slashes + slashes + (quote && '\\"'))}"`;

const SHELLS = {
  'single quotes': { gap: ' \\\n  ', quote: (text) => `'${text.replaceAll("'", "'\\''")}'` },
  'double quotes': { gap: ' ', quote: (text) => `"${text.replace(/["\\$`]/g, '\\$&')}"` },
  'ANSI quotes': {
    gap: ' \\\r\n',
    quote: (text) =>
      `$'${text.replace(/['\\]/g, '\\$&').replace(/[^ -~]/g, (each) => `\\u${hex(each)}`)}'`,
  },
  cmd: {
    gap: ' ^\r\n  ',
    quote: (text) =>
      forProgram(text)
        .replace(/[^\w\s]/g, '^$&')
        .replaceAll('\n', '^\n\n'),
  },
};

test.for(Object.entries(SHELLS))(
  'any text comes back from %s as it went in',
  ([, { gap, quote }]) => {
    const roll = diceFrom(20_260_304);
    const anyText = () =>
      Array.from({ length: roll(12) }, () => CHARACTERS[roll(CHARACTERS.length)]).join('');
    for (let round = 0; round < 2000; round++) {
      const [data, password] = [anyText(), anyText()];
      const words = [
        'curl',
        quote(URL_TEXT),
        `--data-raw ${quote(data)}`,
        `-u ${quote(`me:${password}`)}`,
      ];
      const command = words.join(gap);
      expect(readRequest(command), command).toMatchObject({
        address: URL_TEXT,
        data,
        login: ['me', password],
      });
    }
  },
);

test('any text is read or explained', () => {
  const roll = diceFrom(7);
  const pieces = [...CHARACTERS, ' -d ', ' -H ', ' -u', ' --', "$'", URL_TEXT];
  const failures = Array.from({ length: 5000 }, () => {
    const command = `curl ${Array.from({ length: roll(10) }, () => pieces[roll(pieces.length)]).join('')}`;
    try {
      readRequest(command);
      return [];
    } catch (error) {
      return error instanceof PasteError ? [] : [command];
    }
  });
  expect(failures.flat()).toEqual([]);
});
