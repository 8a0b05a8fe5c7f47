import { createPrivateKey } from 'node:crypto';
import { typeNamed } from '@millrace/host/connections';
import { ExactNumber, stringifyJson } from '@millrace/kit';
import { given, output } from '@millrace/testing';
import { connectionsTo, serve, servicesOf } from '@millrace/testing/connectors';
import { isLoadJob } from '@millrace/testing/connectors/fakes/bigquery';
import { FakeSnowflake } from '@millrace/testing/connectors/fakes/snowflake';
import { StatementFailure } from '@millrace/testing/connectors/fakes/warehouse-tables';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { countTo, execute, query } from './lab.ts';
import { emptyWarehouse, WAREHOUSES } from './warehouses.ts';

const [BIGQUERY, SNOWFLAKE] = WAREHOUSES;
const AWKWARD = "'); DROP TABLE t1; -- \\' $$ \"`\n\r :id ? @x 😀";

describe.each(WAREHOUSES)('$type', (warehouse) => {
  it('keeps numbers, times from before 1970, bytes and JSON exact', async () => {
    const { lab } = await emptyWarehouse(warehouse);
    const record = {
      id: new ExactNumber('8202522731445525542'),
      fine: new ExactNumber('12345678901234567890.123456789012345678'),
      small: -1e-7,
      flag: false,
      text: AWKWARD,
      bytes: { base64: '/wCAXAk=' },
      nested: { list: [new ExactNumber('8202522731445525542'), 0.5, null, 'undefined'] },
      day: '1969-12-31',
      at: '1969-12-31T23:59:59.000001Z',
    };
    const types = { day: 'date', at: 'datetime' };
    await lab.load([record], { table: 'kept', create: true, key: 'id', types });
    expect(stringifyJson(await lab.rowsOf('kept'))).toBe(stringifyJson([record]));
  });

  it('keeps the values of a statement in the transaction apart from its SQL', async () => {
    const { lab } = await emptyWarehouse(warehouse);
    const table = await lab.table('id integer, text text, flag boolean, none text');
    const record = { id: -5, text: AWKWARD, flag: true, none: null };
    const parameters = { id: 'id', text: 'text', flag: 'flag', none: 'none' };
    const sql = `INSERT INTO ${table} VALUES (1-:id, :text, :flag, :none) -- the end`;
    const add = execute('records', sql, { run: 'per-record', parameters });
    await lab.succeed({ records: given([record]), add });
    expect(await lab.rowsOf(table)).toEqual([{ ...record, id: 6 }]);
  });

  it('binds a null in an assignment and in a comparison', async () => {
    const { lab } = await emptyWarehouse(warehouse);
    const table = await lab.table('id integer, n integer', '(1, 1), (2, 2)');
    const settings = { parameters: { none: 'null' } };
    const clear = `UPDATE ${table} SET n = :none WHERE id = 1 OR n <> :none`;
    await lab.succeed({ clear: execute(undefined, clear, settings) });
    const sql = `SELECT n FROM ${table} WHERE :none IS NULL OR id >= :none ORDER BY id`;
    expect(await lab.select(sql, settings)).toEqual([{ n: null }, { n: 2 }]);
  });

  it('replaces rows, gives an absent field its default, and adds a column', async () => {
    const { lab } = await emptyWarehouse(warehouse);
    const table = await lab.table("id integer, note text DEFAULT 'none'", "(9, 'old')");
    const records = [{ id: 1 }, { id: 2, note: null, target: 'x' }];
    await lab.load(records, { table, mode: 'replace', newColumns: 'add' });
    await lab.load([{ id: 1, target: 'y' }], { table, mode: 'upsert', key: 'id' });
    expect(await lab.rowsOf(table)).toEqual([
      { id: 1, note: 'none', target: 'y' },
      { id: 2, note: null, target: 'x' },
    ]);
  });

  it('cancels a query that is still running when the run is', async () => {
    const { lab, fake } = await emptyWarehouse(warehouse);
    const controller = new AbortController();
    fake.work.onSubmit = () => {
      controller.abort();
      return 'hold';
    };
    const blocks = { rows: query('SELECT 1 AS n'), shown: output('rows') };
    expect((await lab.run(blocks, { signal: controller.signal })).status).toBe('cancelled');
    expect(fake.work.all).toMatchObject([{ wasCancelled: true }]);
  });

  it('cancels a query when its polls give up', async () => {
    const { lab, fake } = await emptyWarehouse(warehouse);
    const retry = { times: 2, delaySeconds: 0 };
    fake.work.onSubmit = () => {
      fake.traffic.toThrottle = 1 + retry.times;
      return 'hold';
    };
    const connection = { ...lab.running.connection, retry };
    await expect(lab.select('SELECT 1 AS n', {}, { connection })).rejects.toThrow();
    expect(fake.work.all).toMatchObject([{ wasCancelled: true }]);
  });

  it('fetches no page that is not wanted', async () => {
    const { lab, fake } = await emptyWarehouse(warehouse);
    fake.pageRows = 100;
    const first = { type: 'limit', from: 'numbers', with: { count: 3 } };
    await lab.succeed({ numbers: query(countTo(4)), first, shown: output('first') });
    const later = fake.traffic.requests.filter(({ url }) => /partition|pageToken/.test(url.search));
    expect(later.length).toBeLessThan(3);
  });

  it('passes its own checks, lists only the real tables, and changes nothing', async () => {
    const { lab, fake } = await emptyWarehouse(warehouse);
    for (const table of ['a', 'b', 'c', 'd']) await lab.load([{ id: 1 }], { table, create: true });
    const before = fake.work.all.length;
    const type = typeNamed(warehouse.type);
    const connections = await connectionsTo(type, fake.settingsAt(await serve(fake)));
    const findings = [];
    for await (const finding of type.verify?.('db', 'b', servicesOf({ connections })) ?? []) {
      findings.push(`${finding.outcome}: ${finding.detail}`);
    }
    expect(findings).toEqual([
      'passed: It lists 4, and b has 1 columns.',
      ...Array(3).fill(expect.stringMatching(/^passed/)),
    ]);
    for (const { sql } of fake.work.all.slice(before)) expect(sql).toMatch(/^(SELECT|SHOW|DESC)/);
  });

  it('fails before any record is read if the dataset or schema is missing', async () => {
    const { lab } = await emptyWarehouse(warehouse);
    const wrong = warehouse === BIGQUERY ? { dataset: 'typo' } : { schema: 'typo' };
    const connection = { ...lab.running.connection, ...wrong };
    const loading = lab.load([{ id: 1 }], { table: 'new', create: true }, { connection });
    await expect(loading).rejects.toThrow(/^(?!.*not published).*typo/i);
  });

  it.each(['DROP TABLE t', 'CREATE TABLE t (a int)', 'CALL tidy()'])('refuses %s', async (sql) => {
    const { lab } = await emptyWarehouse(warehouse);
    await expect(lab.succeed({ run: execute(undefined, sql) })).rejects.toThrow(/It cannot run/);
  });
});

describe('BigQuery', () => {
  it('writes and reads arrays, structs and times with no zone', async () => {
    const { lab } = await emptyWarehouse(BIGQUERY);
    const table = await lab.table(
      'tags ARRAY<STRING>, place STRUCT<city STRING, codes ARRAY<INT64>>, at DATETIME',
    );
    const record = { tags: ['a'], place: { city: 'Oslo', codes: [1, 2] } };
    const records = [{ ...record, at: '2026-03-04T09:30:00.5+01:00' }, { tags: 'a' }];
    expect(await lab.load(records, { table })).toEqual([expect.stringMatching(/ARRAY<STRING>/)]);
    expect(await lab.rowsOf(table)).toEqual([{ ...record, at: '2026-03-04T08:30:00.5' }]);
  });

  it('fails a record with a member of an array or a struct that would be rounded', async () => {
    const { lab } = await emptyWarehouse(BIGQUERY);
    const table = await lab.table('lines ARRAY<STRUCT<price NUMERIC, at TIMESTAMP>>');
    const lines = [
      { price: 0.1234567891 },
      { PRICE: '0.1234567891' },
      { at: '2026-03-04T09:30:00.1234567Z' },
      { price: 0.123456789 },
    ];
    const records = lines.map((line) => ({ lines: [line] }));
    expect(await lab.load(records, { table })).toEqual(
      Array(3).fill(expect.stringMatching(/would be rounded/)),
    );
    const kept = await lab.select(`SELECT lines FROM ${table}`);
    expect(kept).toEqual([{ lines: [{ price: 0.123456789, at: null }] }]);
  });

  it('reads a range as the text that it was written as', async () => {
    const { lab } = await emptyWarehouse(BIGQUERY);
    const table = await lab.table('days RANGE<DATE>, times RANGE<TIMESTAMP>');
    const record = {
      days: '[2026-03-04, UNBOUNDED)',
      times: '[1969-12-31T23:59:59.000001Z, 2026-03-04T09:30:00Z)',
    };
    const failures = await lab.load([record, { days: 'March' }], { table });
    expect(failures).toEqual([expect.stringMatching(/RANGE<DATE>/)]);
    expect(await lab.rowsOf(table)).toEqual([record]);
  });

  it('says why a load job failed', async () => {
    const { lab, fake } = await emptyWarehouse(BIGQUERY);
    fake.work.onSubmit = (work) => {
      if (isLoadJob(work)) work.outcome = new StatementFailure('No such field: place.town');
      return undefined;
    };
    const loading = lab.load([{ id: 1 }], { table: 'places', create: true });
    await expect(loading).rejects.toThrow(/refused the changes: .*No such field: place.town/);
  });

  it('quotes names, and finds no parameter in a string or a comment', async () => {
    const { lab } = await emptyWarehouse(BIGQUERY);
    const record = { select: 1, 'a`b\\': 2 };
    await lab.load([record], { table: 'odd', create: true });
    const sql = "# :a it's\nSELECT *, 'it\\'s :b' AS `:c` FROM odd";
    expect(await lab.select(sql)).toEqual([{ ...record, ':c': "it's :b" }]);
  });

  it('runs no query that BigQuery does not take for a SELECT', async () => {
    const { lab, fake } = await emptyWarehouse(BIGQUERY);
    const sql = 'WITH one AS (SELECT 1) DELETE FROM t WHERE TRUE';
    await expect(lab.select(sql, {}, { preview: 5 })).rejects.toThrow(/this one is DELETE/);
    expect(fake.work.all).toEqual([]);
  });
});

describe('Snowflake', () => {
  it.each([
    'SELECT 1 ->> DELETE FROM t',
    'WITH p AS PROCEDURE () RETURNS INT LANGUAGE SQL AS $$ DELETE FROM t $$ CALL p()',
    "SELECT system$abort_session('1')",
    "SELECT IDENTIFIER('SYSTEM$ABORT_SESSION')('1')",
    'SELECT ids.nextval',
  ])('sends no query such as %s', async (sql) => {
    const { lab, fake } = await emptyWarehouse(SNOWFLAKE);
    await expect(lab.select(sql, {}, { preview: 5 })).rejects.toThrow(/A query only reads/);
    expect(fake.work.all).toEqual([]);
  });

  it('takes no step of a path, and nothing in a string or a comment, for a parameter', async () => {
    const fake = new FakeSnowflake();
    const connections = await connectionsTo(typeNamed('snowflake'), fake.settingsAt('http://x'));
    const sql = `SELECT doc:a, "Doc":b, list[0]:c, f(x):d, n::int, $$:e$$, '\\':f', :g // :h`;
    expect((await connections.database('db')).parametersOf(sql, 'query')).toEqual(['g']);
  });

  it('makes plain names in capitals, and keeps those in quotes', async () => {
    const { lab, fake } = await emptyWarehouse(SNOWFLAKE);
    await lab.load([{ orderId: 1, 'unit price': 2 }], { table: 'orders', create: true });
    await lab.running.run('CREATE TABLE "orders" ("id" integer)');
    await lab.load([{ ID: 3 }], { table: '"orders"' });
    const connection = { ...lab.running.connection, lowerCaseNames: false };
    expect(await lab.select('SELECT * FROM orders', {}, { connection })).toEqual([
      { ORDERID: 1, 'unit price': 2 },
    ]);
    expect(fake.tables.run('SELECT "id" FROM "orders"').rows).toEqual([[3n]]);
  });

  it("reads every row, whatever limit the user's own settings have", async () => {
    const fake = new FakeSnowflake();
    fake.usualMostRows = 3;
    const { lab } = await emptyWarehouse({ ...SNOWFLAKE, newFake: () => fake });
    expect(await lab.select(countTo(1))).toHaveLength(10);
  });

  it('reads every digit of a FLOAT, in the order of the query', async () => {
    const { lab, fake } = await emptyWarehouse(SNOWFLAKE);
    fake.pageRows = 2;
    const table = await lab.table('id integer, ratio FLOAT');
    const records = [0.1 + 0.2, null, -1 / 3e20].map((ratio, id) => ({ id, ratio }));
    await lab.load(records, { table });
    expect(await lab.select(`SELECT * FROM ${table} ORDER BY id`)).toEqual(records);
    await expect(lab.select(`SELECT ratio FROM ${table} ORDER BY id`)).rejects.toThrow(
      /FLOAT column RATIO exactly, the query's ORDER BY must list only columns of its result/,
    );
  });

  it('takes no name in an error for a reason to try again', async () => {
    const { lab, fake } = await emptyWarehouse(SNOWFLAKE);
    async function statementsToMake(table: string): Promise<number> {
      await lab.load([{ id: 1 }], { table, create: true });
      return fake.work.all.filter(({ sql }) => sql.includes(`"${table}"`)).length;
    }
    expect(await statementsToMake('DEADLOCK')).toBe(await statementsToMake('PLAIN'));
  });

  it('signs in by a token or an encrypted key, and explains a refusal', async () => {
    const { lab } = await emptyWarehouse(SNOWFLAKE);
    const fake = new FakeSnowflake();
    const base = { type: 'snowflake', ...fake.settingsAt(await serve(fake)) };
    const select = (more: object) =>
      lab.select('SELECT 1 AS n', {}, { connection: { ...base, ...more } });
    const sealing = { type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc' } as const;
    const passphrase = 'a long passphrase';
    const privateKey = createPrivateKey(fake.privateKey).export({ ...sealing, passphrase });

    expect(await select({ privateKey: undefined, token: fake.accessToken })).toEqual([{ n: 1 }]);
    expect(await select({ privateKey, passphrase })).toEqual([{ n: 1 }]);
    await expect(select({ privateKey })).rejects.toThrow(/"passphrase" if it is encrypted/);
    await expect(select({ user: 'other' })).rejects.toThrow(/401 \(JWT token is invalid\)/);
  });

  it('signs a new JWT when a query outlasts the first', async () => {
    const { lab, fake } = await emptyWarehouse(SNOWFLAKE);
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    fake.work.onSubmit = () => void vi.setSystemTime(Date.now() + 2 * 3600_000);
    expect(await lab.select('SELECT 1 AS n')).toEqual([{ n: 1 }]);
    expect(new Set(fake.traffic.requests.map(({ headers }) => headers.authorization)).size).toBe(2);
  });
});
