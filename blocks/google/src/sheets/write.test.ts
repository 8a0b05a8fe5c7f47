import { ExactNumber } from '@millrace/kit';
import { describe, expect, it } from 'vitest';
import { testWriter } from './test-writer.ts';

const UPSERT = { mode: 'upsert', key: 'id' };
const REPLACE = { mode: 'replace' };

describe('cells', () => {
  it('keep text as text and every digit, in a sheet that is made to fit', async () => {
    const { write, held, fake } = await testWriter();
    const record = {
      '=name': '=1+1',
      code: '007',
      long: new ExactNumber('12345678901234567890'),
      sixteen: 1234567890123456,
      price: 1.5,
      ok: false,
      note: 'a\u2028b\r\nc',
      address: { city: 'Oslo' },
      tags: ['a'],
    };
    expect(await write([record])).toBeUndefined();
    expect(held()).toEqual([
      ['=name', 'code', 'long', 'sixteen', 'price', 'ok', 'note', 'address.city', 'tags'],
      [
        '=1+1',
        '007',
        '12345678901234567890',
        '1234567890123456',
        1.5,
        false,
        record.note,
        'Oslo',
        '["a"]',
      ],
    ]);
    expect(fake.tab('Data').grid).toMatchObject({ rowCount: 2, columnCount: 9 });
  });

  it('refuse a text that is too long, and then nothing is written', async () => {
    const { write, held } = await testWriter([]);
    expect(await write([{ a: 1 }, { a: 'x'.repeat(50_001) }])).toContain("longer than a cell's");
    expect(held()).toEqual([]);
  });
});

describe('columns', () => {
  it("follow the header's order and spelling, and the grid grows for new ones", async () => {
    const size = { rowCount: 2, columnCount: 2 };
    const { write, held } = await testWriter(
      [
        ['Full Name', 'ID'],
        ['A', 1],
      ],
      size,
    );
    await write([{ id: 2, city: 'Oslo', full_name: 'B' }]);
    expect(held()).toEqual([
      ['Full Name', 'ID', 'city'],
      ['A', 1],
      ['B', 2, 'Oslo'],
    ]);
  });

  it('stay apart for two fields of a like name, also in a record that has only one', async () => {
    const { write, held } = await testWriter([['Name']]);
    await write([{ Name: 'A', name: 'a' }, { name: 'b' }]);
    expect(held()).toEqual([
      ['Name', 'name'],
      ['A', 'a'],
      [null, 'b'],
    ]);
  });

  it('can be refused or dropped', async () => {
    const { write, held } = await testWriter([['id', 'name']]);
    const records = [{ id: 1, nmae: 'A' }];
    expect(await write(records, { newColumns: 'fail' })).toContain('has no column "nmae"');
    await write(records, { newColumns: 'drop' });
    expect(held()).toEqual([['id', 'name'], [1]]);
  });

  it.each([
    [[['Report'], ['id']], REPLACE, "names none of the records' fields"],
    [[['name'], ['A']], UPSERT, 'has no column "id" to match by'],
    [[['id'], [1, 'a note']], UPSERT, 'row 2 has something there'],
    [[[], ['id', 'name']], REPLACE, 'row 2 has something there'],
  ])('are not forced on the sheet %j', async (rows, settings, message) => {
    const { write, held } = await testWriter(structuredClone(rows));
    expect(await write([{ id: 1, name: 'B' }], settings)).toContain(message);
    // The refused load is not left pending.
    expect(await write([])).toBeUndefined();
    expect(held()).toEqual(rows);
  });
});

describe('replace', () => {
  it('leaves what is above the header and beside the table', async () => {
    const rows = [['Report'], ['id', 'old'], [1, 'a'], [2, 'b'], [3, 'c', null, 'beside']];
    const { write, held } = await testWriter(rows);
    await write([{ id: 9 }], { ...REPLACE, headerRow: 2 });
    expect(held()).toEqual([['Report'], ['id', 'old'], [9], [], [null, null, null, 'beside']]);
  });

  it('with no records fails, or with "allowEmpty" leaves the header', async () => {
    const { write, held } = await testWriter([['id'], [1]]);
    expect(await write([], REPLACE)).toContain('"allowEmpty"');
    expect(held()).toEqual([['id'], [1]]);
    await write([], { ...REPLACE, allowEmpty: true });
    expect(held()).toEqual([['id']]);
  });
});

describe('upsert', () => {
  it('clears for null, and leaves alone what a record lacks', async () => {
    const { write, held } = await testWriter([
      ['id', 'a', 'b', 'c'],
      [1, 'a', 'b', 'c'],
      ['01', 'x'],
    ]);
    await write(
      [
        { id: '1', a: null },
        { id: 2, a: 1 },
        { id: 1, c: 'C' },
        { id: 2, b: 2 },
      ],
      UPSERT,
    );
    expect(held().slice(1)).toEqual([
      [1, null, 'b', 'C'],
      ['01', 'x'],
      [2, 1, 2],
    ]);
  });

  it('clears the columns of an object that has become null', async () => {
    const header = ['id', 'address.city', 'address2'];
    const { write, held } = await testWriter([[...header], [1, 'Oslo', 'Flat 2']]);
    await write([{ id: 1, address: null }], UPSERT);
    expect(held()).toEqual([header, [1, null, 'Flat 2']]);
  });

  it('matches several fields, a date by its ISO form, and every row of a key', async () => {
    const day = { number: 46085, format: { type: 'DATE' } };
    const rows = [
      ['day', 'site', 'n'],
      [day, 'A', 1],
      [day, 'B', 2],
      [day, 'A', 3],
    ];
    const { write, held } = await testWriter(rows);
    await write([{ day: '2026-03-04', site: 'A', n: 9 }], { ...UPSERT, key: ['day', 'site'] });
    expect(held().map((row) => row[2])).toEqual(['n', 9, 2, 9]);
    expect(held().map((row) => row[0])).toEqual(['day', day, day, day]);
  });

  it('removes rows, even the last, and a key may come back', async () => {
    const size = { rowCount: 4, frozenRowCount: 1 };
    const { write, held } = await testWriter(
      [
        ['id', 'a'],
        [1, 'a'],
        [2, 'b'],
        [3, 'c'],
      ],
      size,
    );
    const gone = [1, 2, 3, 4].map((id) => ({ id, gone: true }));
    await write([{ id: 4 }, ...gone, { id: 2 }], { ...UPSERT, deleteWhen: 'gone' });
    expect(held()).toEqual([['id', 'a'], [2]]);
  });

  it('fails a record with no key', async () => {
    const { write } = await testWriter([]);
    expect(await write([{ id: null, a: 1 }], UPSERT)).toContain('"id" is missing or null');
  });
});

describe('behind an incremental source', () => {
  const MIRROR = { ...UPSERT, onFull: 'replace' };

  async function mirror() {
    const writer = await testWriter();
    writer.source.incremental = { field: 'at' };
    await writer.write(
      [
        { id: 1, at: 1 },
        { id: 2, at: 2 },
      ],
      MIRROR,
    );
    return writer;
  }

  it('keeps the highest cursor, and a full run rebuilds the sheet', async () => {
    const { write, held } = await mirror();
    await write(
      [
        { id: 1, at: 4 },
        { id: 1, at: 3 },
      ],
      MIRROR,
    );
    expect(held().slice(1)).toEqual([
      [1, 4],
      [2, 2],
    ]);
    await write([{ id: 2, at: 2 }], MIRROR, { mode: 'full' });
    expect(held().slice(1)).toEqual([[2, 2]]);
  });

  it('does not let an empty full run empty the sheet', async () => {
    const { write, held } = await mirror();
    expect(await write([], MIRROR, { mode: 'full' })).toContain('"allowEmpty"');
    expect(held()).toHaveLength(3);
  });

  it('keeps the row of a record that a full run rejects', async () => {
    const { world, flowWith, host, held } = await mirror();
    const flow = flowWith(MIRROR);
    world.rows = [
      { id: 1, at: 3, note: 'x'.repeat(50_001) },
      { id: 2, at: 4 },
    ];
    const warning = { ...flow, save: { ...flow.save, onError: 'warn' } };
    expect((await world.run(warning, { ...host, mode: 'full' })).rejects).toHaveLength(1);
    expect(held().slice(1)).toEqual([
      [1, 1],
      [2, 4],
    ]);
  });

  it('asks for a full run once another load has replaced the rows', async () => {
    const { write, source } = await mirror();
    const { incremental } = source;
    source.incremental = undefined;
    expect(await write([{ id: 9 }], REPLACE)).toBeUndefined();
    source.incremental = incremental;
    expect(await write([{ id: 3, at: 3 }], MIRROR)).toContain('Another load has replaced');
  });

  it('asks for a full run once the sheet is gone, even under "keep"', async () => {
    const { write, fake } = await mirror();
    fake.tabs = [];
    expect(await write([{ id: 3, at: 3 }], { ...UPSERT, onFull: 'keep' })).toContain('is gone');
  });

  it('asks for a full run once the sheet has been emptied', async () => {
    const { write, fake } = await mirror();
    fake.tab('Data').rows.length = 1;
    expect(await write([{ id: 3, at: 3 }], MIRROR)).toContain('Run with --full');
  });
});

describe('the limit of cells', () => {
  it('counts blank rows as room, and refuses a load that does not fit before it starts', async () => {
    const { write, held, fake } = await testWriter([['id'], [1]], { rowCount: 4, columnCount: 10 });
    fake.addTab('Large', [], { rowCount: 999_995, columnCount: 10 });
    const records = [1, 2, 3, 4, 5].map((id) => ({ id }));
    expect(await write(records, UPSERT)).toContain('would have 10,000,010 cells');
    expect(fake.batches).toEqual([]);
    await write(records.slice(0, 4), UPSERT);
    expect(held()).toEqual([['id'], [1], [2], [3], [4]]);
  });
});
