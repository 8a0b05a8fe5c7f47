import { expect, test } from 'vitest';
import { checkJson } from './check-json.ts';
import { examplesOf } from './coverage.ts';
import { parsePage } from './manual.ts';

const definitions = examplesOf('json').filter(({ marks }) => !marks.has('record'));

test.each(definitions)("$place passes the product's check", (example) => {
  expect(() => checkJson(example, example.page)).not.toThrow();
});

test.each([
  ['json', '{ "version": 1, "blocks": { "a": { "type": "output", "from": "b" } } }', '"b"'],
  ['json', '"a": { "type": "sort", "from": "b", "with": { "bye": "id" } }', 'bye'],
  ['json', '{ "type": "schedule", "cron": "0 25 * * *" }', 'cron'],
  ['json', '{ "type": "bearer", "token": "x" }', 'baseUrl'],
  ['json settings=map', '{ "value": "1 +" }', 'value'],
  ['json table', '{ "key": 7 }', 'key'],
  ['json', '{ "colour": "red" }', 'Mark its fence'],
])('a wrong example is refused: %s %s', (fence, text, cause) => {
  const page = parsePage('new.md', `\`\`\`${fence}\n${text}\n\`\`\``);
  expect(() => checkJson(page.examples[0], page)).toThrow(cause);
});
