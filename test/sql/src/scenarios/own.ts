/* What is particular to each kind of database. */
import { existsSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { given, output, temporaryFolder } from '@millrace/testing';
import { expect, it, onTestFinished, vi } from 'vitest';
import type { Kind } from '../engines.ts';
import { execute, type Lab, query, write } from '../lab.ts';
import { sqlserver } from './sql-server.ts';

export const OWN_SCENARIOS: Record<Kind, (lab: Lab) => void> = {
  sqlite,
  postgres,
  mysql,
  sqlserver,
};

function sqlite(lab: Lab): void {
  it.each([
    "ATTACH 'other.db' AS other",
    "; /**/ vacuum INTO 'other.db'",
    'EXPLAIN PRAGMA temp_store',
  ])('refuses %s', async (sql) => {
    await expect(lab.succeed({ run: execute(undefined, sql) })).rejects.toThrow(/It cannot run/);
    await expect(lab.select(sql)).rejects.toThrow(/only reads/);
  });

  it.each(['../outside.db', 'home/millrace.db', 'link.db', 'link.db /'])(
    'on a server, does not open %j',
    async (path) => {
      const folder = join(realpathSync(temporaryFolder()), 'files');
      mkdirSync(join(folder, 'home'), { recursive: true });
      symlinkSync(join(folder, 'home', 'millrace.db'), join(folder, 'link.db'));
      const confinement = { folder, except: [join(folder, 'home')] };
      const options = { directory: folder, confinement, connection: { type: 'sqlite', path } };
      const loading = lab.load([{ id: 1 }], { table: 't', create: true }, options);
      await expect(loading).rejects.toThrow(/Cannot reach/);
    },
  );

  it('makes its file on the first write, and not before', async () => {
    const directory = temporaryFolder();
    const options = { directory, connection: { type: 'sqlite', path: 'data/new.db' } };
    await expect(lab.select('SELECT 1', {}, options)).rejects.toThrow(/No database is at data/);
    await lab.load([{ id: 1 }], { table: 't', create: true }, { ...options, preview: 5 });
    expect(existsSync(join(directory, 'data'))).toBe(false);
    await lab.load([{ id: 1 }], { table: 't', create: true }, options);
    expect(await lab.select('SELECT * FROM t', {}, options)).toEqual([{ id: 1 }]);
  });

  it('leaves the thread free while another connection has the file', async () => {
    const table = await lab.table('id integer, n integer');
    await lab.running.run('BEGIN EXCLUSIVE');
    const blocks = {
      records: given([{ id: 1 }]),
      save: write('records', { table }),
      free: { type: 'log', with: { message: 'Another stage runs meanwhile.' } },
    };
    await lab.succeed(blocks, { onLog: () => lab.running.run('COMMIT') });
    expect(await lab.rowsOf(table)).toHaveLength(1);
  });

  it.each([
    ['NOCASE', 'A'],
    ['RTRIM', 'a '],
  ])('takes "a" for the same key in %s as %j', async (collation, same) => {
    const table = await lab.table(`code text COLLATE ${collation}, n integer`);
    const records = ['a', same, 'b'].map((code, n) => ({ code, n }));
    await lab.load(records, { table, mode: 'upsert', key: 'code' });
    expect(await lab.rowsOf(table)).toEqual(records.slice(1));
  });

  it('runs a trigger as one statement', async () => {
    const table = await lab.table('id integer, n integer');
    const sql = `CREATE TRIGGER ${table}_counts AFTER INSERT ON ${table} BEGIN
        UPDATE ${table} SET n = CASE WHEN id = 1 THEN 7 END; END;
      INSERT INTO ${table} VALUES (1, 0)`;
    await lab.succeed({ run: execute(undefined, sql) });
    expect(await lab.rowsOf(table)).toEqual([{ id: 1, n: 7 }]);
  });

  it('keeps each value as it is in a column with no type, and respells none', async () => {
    const table = await lab.table('id, code UUID');
    const records = [
      { id: 1, code: 'a' },
      { id: '1', code: '007' },
      { id: '2', code: null },
    ];
    expect(await lab.load(records, { table })).toHaveLength(1);
    expect(await lab.rowsOf(table)).toEqual([records[0], records[2]]);
  });
}

function postgres(lab: Lab): void {
  onAServer(
    lab,
    'SELECT pg_sleep(600)',
    "SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'",
  );

  it('reads casts, dollar quotes, slices and nested comments', async () => {
    const sql = `SELECT :n::int + 1 AS n, $a$ :x $$ ; $a$ AS quoted, E'\\' :y' AS escaped,
      (ARRAY[1, 2, 3])[2:n] AS slice, 2 = ANY (:list) AS found /* /* :z */ :z */ FROM (SELECT 3 AS n) AS t`;
    expect(await lab.select(sql, { parameters: { n: 1, list: '[1, 2]' } })).toEqual([
      { n: 2, quoted: ' :x $$ ; ', escaped: "' :y", slice: [2, 3], found: true },
    ]);
  });

  it('takes nothing from PG* variables', async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('PGOPTIONS', '-c search_path=elsewhere');
    vi.stubEnv('PGSSLMODE', 'require');
    vi.stubEnv('PGREPLICATION', 'true');
    vi.stubEnv('PGCLIENT_ENCODING', 'latin1');
    const sql =
      "SELECT current_schema() AS schema, 'é' AS text, '2026-01-01 00:00Z'::timestamptz AS at";
    expect(await lab.select(sql)).toEqual([
      { schema: 'public', text: 'é', at: '2026-01-01T00:00:00Z' },
    ]);
  });

  it('checks arrays, enums, domains and uuids, in another schema', async () => {
    await lab.running.run(`
      CREATE SCHEMA other; CREATE TYPE other.size AS ENUM ('s', 'l'); CREATE DOMAIN other.code AS varchar(2);
      CREATE TABLE other.things (id uuid, size other.size, code other.code, tags text[], grid int[],
        twice text GENERATED ALWAYS AS (code || code) STORED)`);
    const id = '0f8fad5b-d9cb-469f-a165-70867728950e';
    const good = { id, size: 'l', code: 'ab', tags: ['a"\\,', null, 'NULL', ''], grid: [[1], [2]] };
    const bad = [
      { id: 'x' },
      { size: 'm' },
      { code: 'abc' },
      { grid: [0.5] },
      { tags: ['\0'] },
      { twice: '' },
    ];
    expect(await lab.load([...bad, good], { table: 'other.things' })).toHaveLength(bad.length);
    expect(await lab.rowsOf('other.things')).toEqual([{ ...good, twice: 'abab' }]);
  });

  it('drops the intent when a deferred constraint refuses the COMMIT', async () => {
    const table = await lab.table('id int UNIQUE DEFERRABLE INITIALLY DEFERRED, n int', '(1, 1)');
    await expect(lab.load([{ id: 1 }], { table })).rejects.toThrow(
      /failed: The database refused.*\(id\)=\(1\)/,
    );
  });

  it('refuses a name that the server would cut short', async () => {
    const records = [{ id: 1 }, { ['n'.repeat(64)]: 1 }];
    const rejects = await lab.load(records, { table: await lab.table(), create: true });
    expect(rejects).toEqual([expect.stringMatching(/at most 63 bytes/)]);
  });
}

function mysql(lab: Lab): void {
  onAServer(
    lab,
    'SELECT SLEEP(600)',
    "SELECT id FROM information_schema.processlist WHERE state = 'User sleep'",
  );

  it('refuses a table that cannot roll back', async () => {
    const table = await lab.table();
    await lab.running.run(`CREATE TABLE ${table} (id integer) ENGINE = MyISAM`);
    await expect(lab.load([{ id: 1 }], { table })).rejects.toThrow(/MyISAM table/);
  });

  it.each([
    'TRUNCATE t1',
    'ALTER TABLE t1 ADD more integer',
    'SET autocommit = 1',
    "LOAD DATA LOCAL INFILE 'rows.csv' INTO TABLE t1",
    'SELECT 1 /*!50000 , 2 */',
  ])('refuses %s', async (sql) => {
    await expect(lab.succeed({ run: execute(undefined, sql) })).rejects.toThrow(
      /cannot run|holds SQL/,
    );
  });

  it('never claims a rollback once a procedure has committed', async () => {
    await lab.running.run('CREATE PROCEDURE commits() BEGIN SELECT 1; COMMIT; END');
    const run = execute(undefined, 'CALL commits(); DELETE FROM nowhere');
    await expect(lab.succeed({ run })).rejects.toThrow(/committed a part of the work/);
  });

  it('refuses bytes that it would pad', async () => {
    const table = await lab.table('id integer, hash binary(2)');
    const records = ['AQ==', 'AQI='].map((base64, id) => ({ id, hash: { base64 } }));
    expect(await lab.load(records, { table })).toEqual([expect.stringContaining('padded')]);
    expect(await lab.rowsOf(table)).toEqual(records.slice(1));
  });

  it('reads its own quotes, comments and types', async () => {
    const table = await lab.table('at timestamp(3) NULL, size enum("s", "it\'s"), flag bit(1)');
    const record = { at: '2026-01-01T00:00:00.5Z', size: "it's", flag: true };
    const bad = [{ size: 'm' }, { at: '2026-01-01T00:00:00.0005Z' }];
    expect(await lab.load([record, ...bad], { table })).toHaveLength(2);
    const sql = `SELECT *, 'a\\' :x' AS text, 2--:n AS n FROM ${table} # :y`;
    expect(await lab.select(sql, { parameters: { n: 1 } })).toEqual([
      { ...record, text: "a' :x", n: 3 },
    ]);
  });
}

function onAServer(lab: Lab, sleep: string, sleepers: string): void {
  const edited = (edit: (url: URL) => void) => {
    const url = new URL(lab.running.connection.url ?? '');
    edit(url);
    return { connection: { ...lab.running.connection, url: url.href } };
  };

  it('stops a query on the server when the run is cancelled', async () => {
    const cancel = new AbortController();
    const running = lab.run(
      { slow: query(sleep), shown: output('slow') },
      { signal: cancel.signal },
    );
    await expect.poll(() => lab.select(sleepers), { timeout: 30_000 }).toHaveLength(1);
    cancel.abort();
    expect((await running).status).toBe('cancelled');
    await expect.poll(() => lab.select(sleepers), { timeout: 30_000 }).toHaveLength(0);
  });

  it('shows its password in no error', async () => {
    const { password } = new URL(lab.running.connection.url ?? '');
    const { error } = await lab.run({ rows: query(`SELECT * FROM "${password}"`) });
    expect(error?.message).toContain('***');
    const wrong = edited((url) => Object.assign(url, { password: 'not%2Fthe-one' }));
    await expect(lab.select('SELECT 1', {}, wrong)).rejects.toThrow(
      /Cannot connect to \w+:\/\/127/,
    );
  });

  it('does not go on without a verified certificate once TLS is asked for', async () => {
    const secure = edited((url) => url.searchParams.set('sslmode', 'require'));
    await expect(lab.select('SELECT 1', {}, secure)).rejects.toThrow(/SSL|secure|certificate/);
  });
}
