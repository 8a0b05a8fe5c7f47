import { readdirSync, readFileSync } from 'node:fs';
import { builtInBlocks } from '@millrace/host/blocks';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { referencePages } from './pages.ts';

const root = new URL('../../../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const filesIn = (folder, suffix) =>
  readdirSync(new URL(folder, root))
    .filter((name) => name.endsWith(suffix))
    .map((name) => folder + name);

test.each([...(await referencePages())])(
  '%s is current (`npm run docs` writes it)',
  (path, text) => {
    expect(read(path)).toBe(text);
  },
);

test.each(builtInBlocks.map((block) => [block.type, block]))(
  'the example of %s is valid',
  (_type, block) => {
    expect(block.configure(block.example).issues).toBeUndefined();
  },
);

test('the JSON Schema takes every example, and refuses a wrong setting', () => {
  const isValid = new Ajv({ strict: false, validateFormats: false }).compile(
    JSON.parse(read('flow.schema.json')),
  );
  const flowOf = (type, settings) => ({ version: 1, blocks: { a: { type, with: settings } } });
  const flows = [
    ...filesIn('examples/', '.flow.json').map((path) => JSON.parse(read(path))),
    ...builtInBlocks.map(({ type, example }) => flowOf(type, example)),
  ];
  expect(flows.filter((flow) => !isValid(flow))).toEqual([]);
  expect(isValid(flowOf('condition', { tset: 'a' }))).toBe(false);
  expect(isValid(flowOf('conditon', {}))).toBe(false);
});
