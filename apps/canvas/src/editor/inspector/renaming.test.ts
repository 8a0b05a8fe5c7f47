import type { Fields } from '@millrace/values';
import { expect, test } from 'vitest';
import { valueAt, withKeyRenamed, withValue } from '../document/paths.ts';
import { blockNameMistake, withPortsFollowing, withTriggerRenamed } from './renaming.ts';

test("a block may take back its own former name, but not another's", () => {
  const document = { blocks: { firms: { was: 'companies' }, save: {} } };
  expect(blockNameMistake(document, 'firms', 'companies')).toBeUndefined();
  expect(blockNameMistake(document, 'save', 'companies')).toContain('"firms" had that name');
  expect(blockNameMistake(document, 'save', 'firms')).toBe('Another block has that name.');
  expect(blockNameMistake(document, 'save', '2nd')).toContain('does not start with a digit');
  expect(blockNameMistake(document, 'save', 'constructor')).toBeUndefined();
});

test('a renamed trigger keeps its place, over one that a deleted trigger left', () => {
  const layout = { 'trigger:a': [1, 2], 'trigger:b': [9, 9] };
  expect(withTriggerRenamed({ triggers: { a: {} }, layout }, 'a', 'b')).toEqual({
    triggers: { b: {} },
    layout: { 'trigger:b': [1, 2] },
  });
});

test('wires follow a renamed case, and not a removed one', () => {
  const schema = { properties: { cases: { namesPorts: true } } };
  const cases = ['blocks', 'size', 'with', 'cases'];
  const before = {
    blocks: {
      size: { with: { cases: { big: 'n > 9', small: 'n < 2' } } },
      save: { from: ['size.big', 'size.small'] },
    },
  };
  const wiresAfter = (after: Fields) =>
    valueAt(withPortsFollowing(before, after, 'size', schema), ['blocks', 'save', 'from']);
  expect(wiresAfter(withKeyRenamed(before, cases, 'big', 'large'))).toEqual([
    'size.large',
    'size.small',
  ]);
  expect(wiresAfter(withValue(before, [...cases, 'big'], undefined))).toEqual([
    'size.big',
    'size.small',
  ]);
});
