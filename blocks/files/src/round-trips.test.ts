import { zipOf } from '@millrace/formats/test-zip';
import { fieldsFrom, parseJson, stringifyJson, type Value } from '@millrace/kit';
import { output, outputOf } from '@millrace/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileBlocks } from './index.ts';
import { Site } from './test-storages.ts';
import { folderWith } from './test-support.ts';

/** Each is a real run or two, with a folder and a store of its own. */
const seeded = { seed: 1, numRuns: 12 };

const text = fc.string({ unit: fc.constantFrom(...'a1 =<&"\'\r\n\t\u0001é東😀', '_x0041_') });
const name = fc.constantFrom('a', 'B c', '2024', '__proto__', 'é<&', '_x0041_');
const double = fc.double({ noNaN: true, min: -1e14, max: 1e14 }).map((number) => number + 0);
const longInteger = fc.bigInt(-(10n ** 30n), 10n ** 30n).map((digits) => parseJson(`${digits}`));

const CELLS: fc.Arbitrary<Value>[] = [text, fc.integer(), fc.boolean()];
/** A sheet shows 15 digits. */
const SHEET_CELLS = [...CELLS, double.map((number) => Number(number.toPrecision(15)))];
const PARQUET_CELLS = [
  ...CELLS,
  double,
  longInteger,
  fc.array(fc.option(text)),
  fc.array(fc.record({ id: fc.integer(), tags: fc.option(fc.array(text)) })),
];

/** Records with an `id`, and other columns that each hold one kind of value, or null. */
function tableOf(kinds: fc.Arbitrary<Value>[]): fc.Arbitrary<Value[]> {
  const column = fc.tuple(name, fc.constantFrom(...kinds));
  return fc.uniqueArray(column, { minLength: 3, selector: ([key]) => key }).chain((columns) => {
    const cells = columns.map(([key, kind]) => fc.tuple(fc.constant(key), fc.option(kind)));
    return fc
      .array(fc.tuple(...cells))
      .map((rows) => rows.map((row, id) => fieldsFrom([['id', id], ...row])));
  });
}

async function textRead(directory: string, path: string): Promise<string> {
  const file = { type: 'file.read', with: { path } };
  const options = { directory, blocks: fileBlocks };
  return stringifyJson(await outputOf({ file, out: output('file') }, options));
}

test.each([
  { path: 'a.xlsx', kinds: SHEET_CELLS },
  { path: 'a.parquet', kinds: PARQUET_CELLS },
])('any table reads back from $path', async ({ path, kinds }) => {
  const property = fc.asyncProperty(tableOf(kinds), async (records) => {
    const site = new Site();
    expect((await site.save(records, { path })).error).toBeUndefined();
    expect(await textRead(site.directory, path)).toBe(stringifyJson(records));
  });
  await fc.assert(property, seeded);
});

test('the entries of any zip read back, in the order of their names', async () => {
  const entryName = fc
    .string({ unit: fc.constantFrom(...'aB1 é東[*', 'in/a'), minLength: 1 })
    .map((stem) => `${stem}.json`);
  const archive = fc.dictionary(entryName, fc.array(text), { minKeys: 1 });
  const property = fc.asyncProperty(archive, async (lists) => {
    const entries = Object.entries(lists).map(([entry, list]) => [entry, JSON.stringify(list)]);
    const { directory } = folderWith({ 'a.zip': await zipOf(Object.fromEntries(entries)) });
    const inOrder = Object.keys(lists).toSorted();
    expect(await textRead(directory, 'a.zip')).toBe(
      JSON.stringify(inOrder.flatMap((entry) => lists[entry])),
    );
  });
  await fc.assert(property, seeded);
});
