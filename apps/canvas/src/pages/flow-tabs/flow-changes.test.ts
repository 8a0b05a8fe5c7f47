import { parseFlowText } from '@millrace/flow';
import { expect, it } from 'vitest';
import { changesBetween } from './flow-changes.ts';

it('names each setting that was changed, added or removed', () => {
  const before = {
    name: 'A',
    blocks: { list: { with: { url: 'a', limit: 5 } }, old: { type: 'log' } },
  };
  const after = { name: 'B', blocks: { list: { with: { url: 'b' } }, row: { type: 'map' } } };
  expect(changesBetween(before, after).parts).toEqual([
    {
      part: 'Flow',
      name: '',
      change: 'changed',
      settings: [{ setting: 'name', before: 'A', after: 'B' }],
    },
    {
      part: 'Block',
      name: 'list',
      change: 'changed',
      settings: [
        { setting: 'with.url', before: 'a', after: 'b' },
        { setting: 'with.limit', before: 5 },
      ],
    },
    { part: 'Block', name: 'row', change: 'added', settings: [{ setting: 'type', after: 'map' }] },
    {
      part: 'Block',
      name: 'old',
      change: 'removed',
      settings: [{ setting: 'type', before: 'log' }],
    },
  ]);
});

it('sets moves and sizes apart', () => {
  const flow = (size: number) => ({
    triggers: { daily: { type: 'schedule' } },
    blocks: { list: { type: 'log' }, still: { type: 'log' } },
    notes: { why: { text: 'Because', width: size } },
    layout: { list: [size, 0], still: [0, 0], 'trigger:daily': [0, size] },
  });
  expect(changesBetween(flow(1), flow(2))).toEqual({ parts: [], moved: ['daily', 'list', 'why'] });
});

it('follows a renamed block, both ways', () => {
  const first = { blocks: { list: { type: 'log' } } };
  const second = { blocks: { rows: { type: 'log', was: 'list' } } };
  expect(changesBetween(first, second).parts).toEqual([
    { part: 'Block', name: 'rows', change: 'renamed', formerName: 'list', settings: [] },
  ]);
  expect(changesBetween(second, first).parts).toMatchObject([{ name: 'list', formerName: 'rows' }]);
});

it('sees the order of columns and the last digit of a long number', () => {
  const flow = (fields: string) =>
    parseFlowText(`{"blocks":{"row":{"with":{"fields":{${fields}}}}}}`);
  const { parts } = changesBetween(
    flow('"id":12345678901234567890,"2024":"b"'),
    flow('"2024":"b","id":12345678901234567891'),
  );
  expect(parts[0]?.settings).toMatchObject([
    { setting: 'with.fields.id' },
    { setting: 'order of with.fields', before: 'id, 2024', after: '2024, id' },
  ]);
});

it('compares a draft that is wrong in its shape', () => {
  const { parts } = changesBetween({ blocks: { a: 'text' }, triggers: 5 }, { blocks: { a: [] } });
  expect(parts).toMatchObject([{ name: 'a', settings: [{ before: 'text', after: [] }] }]);
});
