import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@millrace/testing';
import { expect, it } from 'vitest';
import { type Lab, query, write } from '../lab.ts';

const FULL = { mode: 'full' } as const;

export function syncScenarios(lab: Lab): void {
  const timeType = lab.pick({
    sqlite: 'DATETIME',
    postgres: 'timestamptz',
    mysql: 'datetime(6)',
    sqlserver: 'datetime2',
  });

  /** A sync by `at` from one table to another. */
  async function syncOf(settings: object) {
    const rows = "(1, 'a', '2026-01-01 10:00:00.000001'), (2, 'b', '2026-01-09 10:00:00')";
    const source = await lab.table(`id integer, name text, at ${timeType}`, rows);
    const table = await lab.table();
    const home = temporaryFolder();
    const blocks = {
      changes: query(`SELECT * FROM ${source} ORDER BY name`, { incremental: { field: 'at' } }),
      save: write('changes', { table, mode: 'upsert', key: 'id', create: true, ...settings }),
    };
    return {
      table,
      change: (sql: string) => lab.running.run(sql.replace('SOURCE', source)),
      run: (options = {}) => lab.succeed(blocks, { home, ...options }),
      names: async () => (await lab.select(`SELECT name FROM ${table} ORDER BY id`)).map(nameOf),
    };
  }
  const nameOf = (row: unknown) => Object(row).name;

  it.each([
    [timeType, "'2026-01-09 10:00:00'", "'2026-01-09 09:58:00'", "'2026-01-01 00:00:00'"],
    [
      'varchar(40)',
      "'2026-01-09T01:00:00Z'",
      "'2026-01-08T23:00:00-05:00'",
      "'2026-01-01T00:00:00Z'",
    ],
    ['date', "'2026-01-09'", "'2026-01-09'", "'2026-01-01'"],
    ['bigint', '9', '10', '1'],
  ])(
    'follows a column of %s, and leaves old rows to the database',
    async (type, first, next, old) => {
      const table = await lab.table(`id integer, at ${type}, doc text`, `(1, ${first}, 'x')`);
      const options = { home: temporaryFolder() };
      // Row 9 fails any query that reads it.
      const trap = lab.pick({
        sqlite: 'abs(-9223372036854775807 - id / 9)',
        postgres: '1 / (id - 9)',
        mysql: '9223372036854775807 + id DIV 9',
        sqlserver: '1 / (id - 9)',
      });
      const sql = `SELECT id, at, ${trap} AS trap FROM ${table}`;
      const read = () => lab.select(sql, { incremental: { field: 'at' } }, options);
      expect(await read()).toMatchObject([{ id: 1 }]);
      await lab.running.run(
        `INSERT INTO ${table} VALUES (2, ${next}, ''), (3, NULL, ''), (9, ${old}, '')`,
      );
      await expect(lab.select(sql)).rejects.toThrow();
      expect(await read()).toMatchObject([{ id: 2 }, { id: 3 }]);
      expect(await read()).toEqual([]);
    },
  );

  it.each([' 2026-01-10T00:00:00Z', '12/01/2026'])('does not pass over the time %j', async (at) => {
    const table = await lab.table('id integer, at varchar(40)', "(1, '2026-01-09T00:00:00Z')");
    const options = { home: temporaryFolder() };
    const read = () =>
      lab.select(`SELECT * FROM ${table}`, { incremental: { field: 'at' } }, options);
    await read();
    await lab.running.run(`INSERT INTO ${table} VALUES (2, '${at}')`);
    await expect(read()).rejects.toThrow(/is not an ISO 8601 time/);
  });

  it.each([
    ['upsert', 'save'],
    ['insert', 'save'],
    ['upsert', 'shape'],
  ])('a full %s keeps the row of a record that "%s" rejects', async (mode, rejecter) => {
    const table = await lab.table('id integer, n integer', '(1, 1), (2, 2), (3, 3)');
    const home = temporaryFolder();
    const fields = { id: 'id', n: rejecter === 'shape' ? '$number(n)' : 'n' };
    const runWith = (n: string) => {
      const rows = [n, '20'].map((n, at) => ({ id: at + 1, n, at }));
      const blocks = {
        rows: { type: 'records', with: { rows, incremental: { field: 'at' } } },
        shape: { type: 'map', from: 'rows', with: { fields }, onError: 'warn' },
        save: { ...write('shape', { table, mode, key: 'id', onFull: 'replace' }), onError: 'warn' },
      };
      return lab.succeed(blocks, { home, ...FULL });
    };
    const { rejects, blocks } = await runWith('many');
    expect(rejects).toMatchObject([{ block: rejecter }]);
    expect(blocks.save?.notes).toMatchObject([{ level: 'warning' }]);
    expect(await lab.rowsOf(table)).toMatchObject([{ n: 1 }, { n: 20 }, { n: 3 }]);
    await runWith('10');
    expect(await lab.rowsOf(table)).toMatchObject([{ n: 10 }, { n: 20 }]);
  });

  it('does not compare numbers in a text column as text', async () => {
    const table = await lab.table('id integer, at varchar(9)', "(1, '9')");
    const options = { home: temporaryFolder() };
    const read = () =>
      lab.select(`SELECT * FROM ${table}`, { incremental: { field: 'at' } }, options);
    await read();
    await lab.running.run(`INSERT INTO ${table} VALUES (2, '10')`);
    expect(await read()).toEqual([{ id: 2, at: '10' }]);
  });

  it('sends a query that binds $pointer as it is', async () => {
    const table = await lab.table('id integer', '(1), (2)');
    const sql = `SELECT id, id FROM ${table} WHERE :since IS NULL OR id >= :since`;
    const settings = { parameters: { since: '$pointer' }, incremental: { field: 'id' } };
    const options = { home: temporaryFolder() };
    expect(await lab.select(sql, settings, options)).toHaveLength(2);
    await lab.running.run(`INSERT INTO ${table} VALUES (3)`);
    expect(await lab.select(sql, settings, options)).toEqual([{ id: 3, id_2: 3 }]);
  });

  it('asks what a full run should do', async () => {
    await expect((await syncOf({})).run()).rejects.toThrow(/Set "onFull"/);
  });

  it('writes the version with the highest cursor', async () => {
    const sync = await syncOf({ onFull: 'replace' });
    await sync.change("INSERT INTO SOURCE VALUES (2, 'older', '2026-01-02 10:00:00')");
    await sync.run();
    expect(await sync.names()).toEqual(['a', 'b']);
  });

  it('unloads by the days of each new file', async () => {
    const table = await lab.table('day integer, amount integer', '(1, 1), (2, 2)');
    const directory = temporaryFolder();
    writeFileSync(join(directory, 'new.csv'), 'day,amount\n2,20\n');
    const read = { type: 'file.read', with: { path: '*.csv', incremental: true } };
    const save = write('read', { table, onFull: 'keep', unloadBy: 'day' });
    await lab.succeed({ read, save }, { directory, home: temporaryFolder() });
    expect(await lab.rowsOf(table)).toMatchObject([{ amount: 1 }, { amount: 20 }]);
  });

  it.each([
    ['upsert', 'replace', ['b']],
    ['upsert', 'keep', ['a', 'b']],
    ['insert', 'replace', ['b']],
  ])('in a full run of an %s with onFull %s', async (mode, onFull, names) => {
    const sync = await syncOf({ mode, onFull });
    await sync.run();
    await sync.change('DELETE FROM SOURCE WHERE id = 1');
    await sync.run();
    expect(await sync.names()).toEqual(['a', 'b']);
    await sync.run(FULL);
    expect(await sync.names()).toEqual(names);
  });

  it.each([
    { mode: 'replace' },
    { onFull: 'keep', unloadBy: 'name' },
    { onFull: 'keep', unloadWhere: 'id >= (SELECT min(id) FROM incoming)' },
  ])('refuses %j, which would remove rows that have not changed', async (settings) => {
    await expect((await syncOf(settings)).run()).rejects.toThrow(/set "changesOnly"/);
  });

  it('unloads nothing in a run with no changes', async () => {
    const sync = await syncOf({ onFull: 'keep', unloadWhere: 'id > 0', changesOnly: true });
    await sync.run();
    await sync.run();
    expect(await sync.names()).toEqual(['a', 'b']);
  });

  it.each([false, true])('meets an empty full run, with allowEmpty %s', async (allowEmpty) => {
    const sync = await syncOf({ onFull: 'replace', allowEmpty });
    await sync.run();
    await sync.change('DELETE FROM SOURCE');
    if (allowEmpty) await sync.run(FULL);
    else await expect(sync.run(FULL)).rejects.toThrow(/would empty/);
    expect(await sync.names()).toEqual(allowEmpty ? [] : ['a', 'b']);
  });

  it.each(['DROP TABLE', 'DELETE FROM'])('asks for a full run after %s', async (verb) => {
    const sync = await syncOf({ onFull: 'replace' });
    await sync.run();
    await sync.run();
    await lab.running.run(`${verb} ${sync.table}`);
    await expect(sync.run()).rejects.toThrow(/is (gone|empty). Run with --full/);
    await sync.run(FULL);
    await sync.run();
    expect(await sync.names()).toEqual(['a', 'b']);
  });
}
