import type { RunOptions, RunResult } from '@millrace/engine';
import { readPart } from '@millrace/engine/read-part';
import { zipOf } from '@millrace/formats/test-zip';
import { stringifyJson } from '@millrace/kit';
import { NO_CONNECTIONS, openTestStore, output, type TestOptions } from '@millrace/testing';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fileBlocks } from '../index.ts';
import { Site } from '../test-storages.ts';

const READ = { connection: 'site', path: '*.*', types: { unit_no: 'integer' } };

function read(site: Site, settings: object, options: TestOptions = {}) {
  const fields = { row: '$', file: '$file', index: '$index' };
  const flow = {
    rows: { type: 'file.read', with: { ...READ, ...settings }, onError: 'warn' },
    placed: { type: 'map', from: 'rows', with: { fields } },
    shown: output('placed'),
  };
  return site.run(flow, options);
}

/** As a worker would: with a block of its own, and nothing of the run but the order. */
function elsewhere({ storage }: Site, store: RunOptions['store']): RunOptions['sendPart'] {
  const connections = { ...NO_CONNECTIONS, storage: async () => storage };
  return async (order, signal) => ({
    chunks: () => readPart(order, { blocks: fileBlocks, store, connections }, signal),
    async discard() {},
  });
}

function findingsOf({ status, error, output, rejects, blocks }: RunResult) {
  const notes = blocks.rows?.notes.map(({ message }) => message).sort();
  const faults = rejects.map(({ place, cause, record }) => ({ place, cause, record }));
  return { status, error, records: stringifyJson(output), faults, notes };
}

const SPELLINGS = ['unit_no', 'Unit No', 'UNIT_NO', '2024', 'Order ID', 'order_id', 'ORDER ID'];
const columns = fc.shuffledSubarray(SPELLINGS, { minLength: 2, maxLength: 4 });
const cell = fc.constantFrom('1', '9007199254740993', 'x', '');
const table = columns.chain((names) =>
  fc
    .array(fc.array(cell, { minLength: names.length, maxLength: names.length }), { maxLength: 3 })
    .map((rows) => [names, ...rows].map((cells) => `${cells.join(',')}\n`).join('')),
);
const archive = fc.array(table, { minLength: 1, maxLength: 3 });
const files = fc.array(fc.oneof(table, archive), { minLength: 1, maxLength: 3 });

async function put(site: Site, name: string, content: string | string[]): Promise<void> {
  if (typeof content === 'string') return site.put({ [`${name}.csv`]: content });
  const entries = Object.fromEntries(content.map((text, at) => [`${at}.csv`, text]));
  return site.put({ [`${name}.zip`]: await zipOf(entries) });
}

it('gives the records, columns, places, rejects and notes of a read in place', async () => {
  const parts = fc.integer({ min: 2, max: 4 });
  const choice = fc.boolean();
  const property = fc.asyncProperty(files, files, parts, choice, choice, async (...drawn) => {
    const [early, late, parts, incremental, isSent] = drawn;
    const site = new Site();
    const [whole, store] = [{ store: await openTestStore() }, await openTestStore()];
    const split = { store, sendPart: isSent ? elsewhere(site, store) : undefined };
    for (const [round, contents] of [early, late].entries()) {
      for (const [at, content] of contents.entries()) await put(site, `${round}-${at}`, content);
      const inParts = await read(site, { incremental, split: { parts } }, split);
      expect(findingsOf(inParts)).toEqual(findingsOf(await read(site, { incremental }, whole)));
    }
  });
  await fc.assert(property, { seed: 8, numRuns: 25, endOnFailure: true });
}, 180_000);

it.each([
  ['a typed column', ['unit_no,UNIT_NO\n1,2\n', ['a\n3\n', 'UNIT_NO\nx\n', 'a\n4\n'], 'a\n5\n']],
  [
    'a column of an archive',
    ['Order ID,unit_no\n1,1\n', ['order_id\n2\n', 'order_id,Order ID\n3,4\n']],
  ],
])('keeps two spellings of %s apart', async (_, contents) => {
  const site = new Site();
  for (const [at, content] of contents.entries()) await put(site, `${at}`, content);
  const inParts = findingsOf(await read(site, { split: { parts: 2 } }));
  expect(inParts).toMatchObject({ status: 'succeeded', faults: [] });
  expect(inParts).toEqual(findingsOf(await read(site, {})));
});

it('shares files out by size, and keeps a large part whole on its way', async () => {
  const site = new Site();
  const large = `unit_no,text\n${`7,${'é'.repeat(500)}\n`.repeat(6000)}`;
  await site.put({ 'a.csv': large, 'b.csv': 'unit_no\n1\n', 'c.csv': 'unit_no\n2\n' });
  const inParts = await read(site, { split: { parts: 2 } });
  expect(inParts.blocks.rows?.counts).toEqual({ parts: 2 });
  expect(findingsOf(inParts)).toEqual(findingsOf(await read(site, {})));
});
