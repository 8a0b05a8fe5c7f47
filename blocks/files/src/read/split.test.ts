import type { RunOptions, RunResult } from '@millrace/engine';
import { readPart } from '@millrace/engine/read-part';
import { stringifyJson } from '@millrace/kit';
import { NO_CONNECTIONS, openTestStore, output, type TestOptions } from '@millrace/testing';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fileBlocks } from '../index.ts';
import { Site } from '../test-storages.ts';

const READ = { connection: 'site', path: '*.csv', types: { n: 'integer' } };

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

const columns = fc
  .constantFrom('n', 'N')
  .chain((typed) =>
    fc.shuffledSubarray([typed, '2024', 'Order ID', 'order_id', 'ORDER ID'], { minLength: 2 }),
  );
const cell = fc.constantFrom('1', '9007199254740993', 'x', '');
const file = columns.chain((names) =>
  fc
    .array(fc.array(cell, { minLength: names.length, maxLength: names.length }), { maxLength: 3 })
    .map((rows) => [names, ...rows].map((cells) => `${cells.join(',')}\n`).join('')),
);
const files = fc.array(file, { minLength: 1, maxLength: 3 });

it('gives the records, columns, places, rejects and notes of a read in place', async () => {
  const parts = fc.integer({ min: 2, max: 4 });
  const choice = fc.boolean();
  const property = fc.asyncProperty(files, files, parts, choice, choice, async (...drawn) => {
    const [early, late, parts, incremental, isSent] = drawn;
    const site = new Site();
    const [whole, store] = [{ store: await openTestStore() }, await openTestStore()];
    const split = { store, sendPart: isSent ? elsewhere(site, store) : undefined };
    for (const [round, texts] of [early, late].entries()) {
      await site.put(Object.fromEntries(texts.map((text, at) => [`${round}-${at}.csv`, text])));
      const inParts = await read(site, { incremental, split: { parts } }, split);
      expect(findingsOf(inParts)).toEqual(findingsOf(await read(site, { incremental }, whole)));
    }
  });
  await fc.assert(property, { seed: 8, numRuns: 25 });
});

it('shares files out by size, and keeps a large part whole on its way', async () => {
  const site = new Site();
  const large = `n,text\n${`7,${'é'.repeat(500)}\n`.repeat(6000)}`;
  await site.put({ 'a.csv': large, 'b.csv': 'n\n1\n', 'c.csv': 'n\n2\n' });
  const inParts = await read(site, { split: { parts: 2 } });
  expect(inParts.blocks.rows?.counts).toEqual({ parts: 2 });
  expect(findingsOf(inParts)).toEqual(findingsOf(await read(site, {})));
});
