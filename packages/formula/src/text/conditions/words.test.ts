import { expect, test } from 'vitest';
import { conditionInWords } from './words.ts';

test.each([
  ["$not(stage = 'churned')", 'stage is not churned'],
  ['$asNumber(`Deal size`) >= 10 or $isEmpty(owner)', 'Deal size is at least 10 or owner is empty'],
  ["$asText(stage) in ['won', 'lost']", 'stage is one of won, lost'],
  ["name = ''", 'name is ""'],
  ['price * 2 > cost', undefined],
])('%s in words', (source, words) => {
  expect(conditionInWords(source)).toBe(words);
});
