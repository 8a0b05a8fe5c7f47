import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringifyJson } from '@millrace/kit';
import {
  output,
  outputOf,
  problemsOf,
  replayBlocks,
  runBlocks,
  temporaryFolder,
} from '@millrace/testing';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../test-support.ts';

const reading = (settings: object) => ({
  read: { type: 'file.read', with: settings },
  shown: output('read'),
});

test.each([
  ['a.json', '[{}, {"lines": [{"qty": "1"}]}]'],
  ['a.jsonl', '{}\n{"lines": {"qty": "1"}}'],
  ['a.xml', '<all><order/><order><lines><qty>1</qty></lines></order></all>'],
])('a name in "types" that no record of %s has is pointed out', async (path, text) => {
  const types = { 'lines.qty': 'integer', 'lines.qyt': 'integer' };
  const result = await runBlocks(reading({ path, types }), folderWith({ [path]: text }).options);
  expect(stringifyJson(result.output)).toContain('"qty":1');
  expect(result.blocks.read?.notes).toMatchObject([
    { level: 'warning', message: expect.stringContaining('"lines.qyt"') },
  ]);
});

describe('the files of one glob', () => {
  const files = {
    'a.csv': 'Order ID,note\n1,\n',
    'b.csv': 'DISCOUNT; order_id \n;2\n5;3\n',
    '~$a.csv': '\0',
  };

  test('share one spelling, and an absent column is not an empty cell', async () => {
    const blocks = reading({ path: '*.csv', types: { discount: 'integer' } });
    const result = await runBlocks(blocks, folderWith(files).options);
    expect(result.status).toBe('succeeded');
    expect(stringifyJson(result.output)).toBe(
      '[{"Order ID":"1","note":""},{"discount":null,"Order ID":"2"},{"discount":5,"Order ID":"3"}]',
    );
  });

  test('a typed column that none of them has is pointed out', async () => {
    const { options } = folderWith(files);
    const types = { dicsount: 'integer' };
    expect((await runBlocks(reading({ path: '*.csv', types }), options)).status).toBe('warned');
    await expect(outputOf(reading({ path: 'b.csv', types }), options)).rejects.toThrow(
      '"types" names the column "dicsount"',
    );
  });

  test('an incremental run keeps the spelling of a file that it passes over', async () => {
    const { options, directory } = folderWith({ 'a.csv': files['a.csv'] });
    const blocks = reading({ path: '*.csv', incremental: true });
    const home = temporaryFolder();
    await outputOf(blocks, { ...options, home });
    writeFileSync(join(directory, 'b.csv'), 'order id\n2\n');
    expect(await outputOf(blocks, { ...options, home })).toEqual([{ 'Order ID': '2' }]);
  });
});

describe('types from a table', () => {
  const columns = [
    { name: 'order_id', type: 'integer' },
    { name: 'day', type: 'date' },
    { name: 'scan', type: undefined },
    { name: 'loaded_at', type: 'datetime' },
  ];
  const columnsOf = async (table: string) => (table === 'sales' ? columns : undefined);
  const connections = { database: async () => ({ columnsOf }), redact: (text: string) => text };
  const read = (settings: object) =>
    outputOf(reading({ path: 'a.csv', typesConnection: 'shop', ...settings }), {
      ...folderWith({ 'a.csv': 'Order ID,Day,scan,extra\n007,3.4.2026,x,008\n' }).options,
      connections,
    });

  test('fill in what `types` leaves out', async () => {
    const types = { day: { type: 'date', format: 'd.M.yyyy' } };
    expect(await read({ typesTable: 'sales', types })).toEqual([
      { order_id: 7, day: '2026-04-03', scan: 'x', extra: '008' },
    ]);
  });

  test('need a table that exists', async () => {
    await expect(read({ typesTable: 'other' })).rejects.toThrow('"other", which is not in "shop"');
    await expect(read({})).rejects.toThrow('need both');
  });
});

describe('$file', () => {
  const read = { type: 'file.read', with: { path: 'in/*.csv' } };
  const files = { 'in/a.csv': 'n\n\n1\n', 'in/b.csv': 'n\n2\n' };
  const map = (from: string, value: string) => ({ type: 'map', from, with: { value } });

  test('has the path, the name, the row and the time', async () => {
    const blocks = { read, file: map('read', '$file'), shown: output('file') };
    const modifiedAt = expect.stringMatching(/^\d{4}-.*Z$/);
    expect(await outputOf(blocks, folderWith(files).options)).toEqual([
      { path: 'in/a.csv', name: 'a.csv', row: 3, modifiedAt },
      { path: 'in/b.csv', name: 'b.csv', row: 2, modifiedAt },
    ]);
  });

  test('reaches through another source and into a loop', async () => {
    const blocks = {
      read,
      other: { type: 'records', from: 'read', with: { rows: [{ list: [1] }] } },
      each: { type: 'loop', from: 'other', with: { items: 'list' } },
      name: map('each.each', '$file.name'),
      shown: output('name'),
    };
    expect(await outputOf(blocks, folderWith(files).options)).toEqual(['a.csv', 'b.csv']);
  });

  test('is kept for a replay', async () => {
    const options = { ...folderWith(files).options, home: temporaryFolder() };
    const blocks = (value: string) => ({
      read,
      name: { ...map('read', value), onError: 'warn' },
      shown: output('name'),
    });
    await runBlocks(blocks("$error('no')"), options);
    const [replay] = await replayBlocks(blocks('$file.name'), options);
    expect(replay?.output).toEqual(['a.csv', 'b.csv']);
  });

  test('check knows its members', () => {
    expect(problemsOf({ read, name: map('read', '$file.line') }, folderWith().options)).toEqual([
      expect.stringContaining('It has path, name, row'),
    ]);
  });
});
