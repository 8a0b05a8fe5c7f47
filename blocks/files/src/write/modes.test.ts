import { gunzipSync } from 'node:zlib';
import { problemsOf, replayBlocks } from '@millrace/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { fileBlocks } from '../index.ts';
import {
  APPEND,
  dropboxSite,
  FULL,
  MERGE,
  onEachStorage,
  PER_RUN,
  row,
  Site,
  texts,
} from '../test-storages.ts';
import { fileWrite } from '../write.ts';

onEachStorage((newSite) => {
  test("per-run writes changes only, and a full run removes its own inputs' files", async () => {
    const site = await newSite();
    await site.put({ 'out/a_19990101T000000000Z.csv': 'not ours' });
    await site.sync([row(9, 1)], PER_RUN, { tenant: 'two' });
    await site.sync([row(1, 1)], PER_RUN);
    const second = await site.sync([row(1, 1), row(2, 2)], PER_RUN);
    const idle = await site.sync([row(1, 1), row(2, 2)], PER_RUN);
    expect(second.blocks.save.summary.path).toMatch(/^out\/a_\d{8}T\d{9}Z\.csv$/);
    expect(idle.blocks.save.summary).toEqual({ paths: [] });
    expect(await texts(site)).toEqual(['not ours', 'id,at\n9,1\n', 'id,at\n1,1\n', 'id,at\n2,2\n']);

    await site.sync([row(2, 2), row(3, 3)], PER_RUN, FULL);
    expect(await texts(site)).toEqual(['not ours', 'id,at\n9,1\n', 'id,at\n2,2\n3,3\n']);
    expect(await site.leftovers()).toEqual([]);
  });

  test.each([
    [MERGE, 'id,at\n2,1\n1,2\n3,2\n'],
    [APPEND, 'id,at\n1,1\n2,1\n1,2\n3,2\n'],
  ])(
    '%j takes changes, is left by an idle run, and is rebuilt by a full one',
    async (mode, text) => {
      const site = await newSite();
      await site.sync([row(1, 1), row(2, 1)], mode);
      const changed = [row(2, 1), row(1, 2), row(3, 2)];
      await site.sync(changed, mode);
      const version = await site.version('a.csv');
      expect((await site.sync(changed, mode)).blocks.save.summary).toEqual({
        path: 'a.csv',
        paths: [],
      });
      expect([await site.text('a.csv'), await site.version('a.csv')]).toEqual([text, version]);

      await site.sync([row(3, 2)], mode, FULL);
      expect(await site.contents()).toEqual({ 'a.csv': 'id,at\n3,2\n' });
      expect(await site.leftovers()).toEqual([]);
    },
  );

  test.each([MERGE, APPEND])('%j asks for a full run once its file is gone', async (mode) => {
    const site = await newSite();
    await site.sync([row(1, 1)], mode);
    await site.remove('a.csv');
    expect((await site.sync([row(1, 1)], mode)).error?.message).toMatch(/is gone.*--full/);
    await site.sync([row(1, 1)], mode, { keepPointer: true });
    await site.sync([row(1, 1), row(2, 2)], mode);
    expect(await site.text('a.csv')).toBe('id,at\n2,2\n');
  });

  test('gzip is merged', async () => {
    const site = await newSite();
    const settings = { ...MERGE, path: 'a.json.gz' };
    await site.save([{ id: 1 }, { id: 2 }], settings);
    await site.save([{ id: '1' }], settings);
    expect(String(gunzipSync(await site.bytes('a.json.gz')))).toBe('[\n{"id":2},\n{"id":"1"}\n]\n');
  });

  test('replace removes its own partitions and parts that get no records, and no others', async () => {
    const site = await newSite();
    const settings = { path: 'out/{{ land }}.csv', maxRecords: 2, columns: ['id'] };
    const rows = (...lands: string[]) => lands.map((land, id) => ({ land, id }));
    await site.put({ 'out/fi_0001.csv': 'not ours' });
    await site.save(rows('no', 'se', 'no', 'no', 'dk'), settings);
    expect(await site.contents()).toMatchObject({
      'out/no_0001.csv': 'id\n0\n2\n',
      'out/no_0002.csv': 'id\n3\n',
    });
    await site.put({ 'out/dk_0001.csv': 'changed by hand' });
    const result = await site.save(rows('no'), settings);
    expect(await site.contents()).toEqual({
      'out/dk_0001.csv': 'changed by hand',
      'out/fi_0001.csv': 'not ours',
      'out/no_0001.csv': 'id\n0\n',
    });
    expect(result.blocks.save.notes).toMatchObject([
      { level: 'warning', message: expect.stringContaining('dk_0001') },
    ]);
  });

  test('a merged key that moves leaves its old partition; a deletion needs no path', async () => {
    const site = await newSite();
    const settings = { ...MERGE, path: '{{ land }}.csv', columns: ['id'], deleteWhen: 'gone' };
    await site.sync(
      ['no', 'no', 'se', 'dk'].map((land, id) => row(id, 1, { land })),
      settings,
    );
    const result = await site.sync(
      [row(0, 2, { land: 'fi' }), row(2, 2, { gone: true })],
      settings,
    );
    expect(await site.contents()).toEqual({
      'dk.csv': 'id\n3\n',
      'fi.csv': 'id\n0\n',
      'no.csv': 'id\n1\n',
      'se.csv': 'id\n',
    });
    expect(result.blocks.save.summary.paths).toEqual(['fi.csv', 'no.csv', 'se.csv']);
    await site.sync([row(3, 1, { land: 'dk' })], settings, FULL);
    expect(await site.paths()).toEqual(['dk.csv']);
  });
});

test.each(['a.csv', '{{ id }}.csv'])(
  'a full merge into %s keeps the row of a record that it rejects',
  async (path) => {
    const site = new Site();
    const runWith = async (...rows: object[]) => {
      const settings = { ...MERGE, path, deleteWhen: '$number(n) < 0' };
      const save = { type: 'file.write', from: 'rows', with: settings, onError: 'warn' };
      const source = { type: 'records', with: { rows, incremental: { field: 'at' } } };
      await site.run({ rows: source, save }, FULL);
      return (await texts(site)).join('').replaceAll('id,at,n\n', '');
    };
    await runWith(row(1, 1, { n: 1 }), row(2, 1, { n: 2 }));
    expect(await runWith(row(1, 2, { n: 'x' }), row(2, 2, { n: 3 }))).toBe('1,1,1\n2,2,3\n');
    expect(await runWith(row(2, 2, { n: 3 }))).toBe('2,2,3\n');
  },
);

test.each([MERGE, APPEND, PER_RUN, { path: 'a.csv', mode: 'replace' }])(
  'a full run of %j with no records needs allowEmpty',
  async (mode) => {
    const site = new Site();
    await site.sync([row(1, 1)], mode);
    expect((await site.sync([], mode, FULL)).error?.message).toContain('"allowEmpty"');
    expect(await texts(site)).toEqual(['id,at\n1,1\n']);
    await site.sync([], { ...mode, allowEmpty: true }, FULL);
    expect(await texts(site)).toEqual([mode.mode === 'replace' ? '' : 'id,at\n']);
  },
);

test('a rebuild of a shared file asks the other inputs for a full run', async () => {
  const site = new Site();
  await site.sync([row(1, 1)], MERGE);
  await site.sync([row(9, 1)], MERGE, { tenant: 'two' });
  await site.sync([row(1, 1)], MERGE, FULL);
  expect((await site.sync([row(1, 1)], MERGE)).error).toBeUndefined();
  expect((await site.sync([row(9, 1)], MERGE, { tenant: 'two' })).error?.message).toContain(
    '--full',
  );
});

test('changes are not merged into a file that a run replaced with changes alone', async () => {
  const site = new Site();
  await site.sync([row(1, 1)], MERGE);
  await site.sync([row(2, 2)], { path: 'a.csv', mode: 'replace' });
  expect((await site.sync([row(3, 3)], MERGE)).error?.message).toContain('--full');
  await site.sync([row(1, 1)], MERGE, FULL);
  expect((await site.sync([row(3, 3)], MERGE)).error).toBeUndefined();
});

test('check wants a mode behind an incremental source, and one writer for a file', () => {
  const problems = (...modes: object[]) => {
    const saves = modes.map((mode, at) => [
      `save${at}`,
      { type: 'file.write', from: 'rows', with: { path: 'a.csv', ...mode } },
    ]);
    const rows = { type: 'records', with: { rows: [], incremental: { field: 'at' } } };
    return problemsOf({ rows, ...Object.fromEntries(saves) }, { blocks: [fileWrite] });
  };
  expect(problems({})).toEqual([expect.stringContaining('Set "mode"')]);
  expect(problems(MERGE, APPEND)).toEqual([expect.stringContaining('same place')]);
  expect(problems(MERGE, { mode: 'per-run' }, { ...APPEND, connection: 'lake' })).toEqual([]);
});

test('runs in one millisecond get names of their own, also with separate stores', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2026-03-04T05:06:07.008Z') });
  onTestFinished(() => void vi.useRealTimers());
  const site = new Site();
  const settings = { path: 'a.b.jsonl', mode: 'per-run', pattern: '{date}/{time}-{name}' };
  await site.save([1], settings);
  await site.save([2], settings);
  await new Site(undefined, site.directory).save([3], settings);
  expect(await site.contents()).toEqual({
    '2026-03-04/20260304T050607008Z-a.b.jsonl': '1\n',
    '2026-03-04/20260304T050607009Z-a.b.jsonl': '2\n',
    '2026-03-04/20260304T050607010Z-a.b.jsonl': '3\n',
  });
});

describe('parts and partitions', () => {
  test.each(['csv', 'json', 'jsonl'])(
    '%s parts stay within their size, with a late column',
    async (format) => {
      const site = new Site();
      const rows = Array.from({ length: 60 }, (_, id) => ({ id, ...(id === 59 && { é: 'é' }) }));
      await site.save(rows, { path: `a.${format}`, maxMegabytes: 0.0001 });
      const sizes = (await texts(site)).map((text) => Buffer.byteLength(text));
      expect(Math.max(...sizes)).toBeLessThanOrEqual(100);
      expect(Math.min(...sizes.slice(0, -1))).toBeGreaterThan(75);
      const read = { type: 'file.read', with: { path: 'a_*', format, types: { id: 'integer' } } };
      expect(
        (await site.run({ read, shown: { type: 'output', from: 'read' } })).output,
      ).toMatchObject(rows);
    },
  );

  test('append fills the last part before it begins another', async () => {
    const site = new Site();
    const settings = { path: 'a.txt', mode: 'append', maxRecords: 2, header: "'top'" };
    for (const lines of [['a'], ['b', 'c\nd'], ['e']]) await site.save(lines, settings);
    expect(await site.contents()).toEqual({
      'a_0001.txt': 'top\na\nb\n',
      'a_0002.txt': 'top\nc\nd\n',
      'a_0003.txt': 'top\ne\n',
    });
  });

  test('a file that was not split before goes when it is', async () => {
    const site = new Site();
    await site.save([1], { path: 'a.jsonl' });
    await site.save([2], { path: 'a.jsonl', maxRecords: 1 });
    expect(await site.contents()).toEqual({ 'a_0001.jsonl': '2\n' });
  });

  test('interleaved rows reach hundreds of files, in order', async () => {
    const site = new Site();
    const rows = Array.from({ length: 900 }, (_, id) => ({ id, file: id % 300 }));
    await site.save(rows, { path: 'out/{{ file }}/a.csv', columns: ['id'] });
    const expected = rows
      .slice(0, 300)
      .map(({ id }) => [`out/${id}/a.csv`, `id\n${id}\n${id + 300}\n${id + 600}\n`]);
    expect(await site.contents()).toEqual(Object.fromEntries(expected));
  });

  test.each(['../x', '/x', 'a/../../x', '..', '', null, '.millrace-x'])(
    'the value %j fails its record',
    async (name) => {
      const site = new Site();
      const result = await site.save([{ name }], { path: 'out/{{ name }}/a.csv' });
      expect(result.error?.message).toContain('In the path');
      expect(await site.paths()).toEqual([]);
    },
  );

  test('on Dropbox, names that differ in case share a file, in one run and across two', async () => {
    const site = await dropboxSite();
    const settings = { path: '{{ $ }}.jsonl' };
    expect((await site.save(['NO', 'no'], settings)).status).toBe('warned');
    expect(await texts(site)).toEqual(['"NO"\n"no"\n']);
    await site.save(['No'], settings);
    expect(await texts(site)).toEqual(['"No"\n']);
  });
});

test.each([
  ['another folder', MERGE, MERGE, true],
  [
    'a dated merge',
    { ...MERGE, path: '{{ $run.id }}.csv' },
    { ...MERGE, path: '{{ $run.id }}.csv' },
    false,
  ],
  ['another layout', { ...APPEND, maxRecords: 1 }, MERGE, false],
])('changes never go alone to %s', async (_name, first, second, isElsewhere) => {
  const site = new Site();
  await site.sync([row(1, 1)], first);
  const elsewhere = isElsewhere ? { directory: new Site().directory } : {};
  expect((await site.sync([row(1, 1), row(2, 2)], second, elsewhere)).error?.cause).toContain(
    '--full',
  );
});

test('a path that moves with time is one output for append', async () => {
  const site = new Site();
  const dated = { ...APPEND, path: 'log/{{ $run.id }}.csv' };
  await site.sync([row(1, 1)], dated);
  await site.sync([row(1, 1), row(2, 2)], dated);
  expect((await texts(site)).sort()).toEqual(['id,at\n1,1\n', 'id,at\n2,2\n']);
});

test('a full run with no records passes where there is nothing to empty', async () => {
  const site = new Site();
  expect((await site.sync([], PER_RUN, FULL)).status).toBe('succeeded');
  expect(await texts(site)).toEqual([]);
});

test("a corrected file closes its row's reject, and an idle run does not bar a replay", async () => {
  const site = new Site();
  const flow = (test) => ({
    rows: { type: 'file.read', with: { path: 'in/*.csv', incremental: true } },
    checked: {
      type: 'map',
      from: 'rows',
      onError: 'warn',
      with: { value: `${test} ? $ : $error('no')` },
    },
    save: { type: 'file.write', from: 'checked', with: MERGE },
  });
  await site.put({ 'in/1.csv': 'id,v\n1,bad\n' });
  await site.run(flow("v != 'bad'"));
  await site.put({ 'in/1.csv': 'id,v\n1,good\n', 'in/2.csv': 'id,v\n2,bad\n' });
  await site.run(flow("v != 'bad'"));
  await site.run(flow("v != 'bad'"));

  const { home, directory } = site;
  await replayBlocks(flow('true'), { home, directory, blocks: fileBlocks });
  expect(await site.text('a.csv')).toBe('id,v\n1,good\n2,bad\n');
});
