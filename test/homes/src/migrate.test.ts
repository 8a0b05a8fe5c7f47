import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BUILT_COMMAND } from '@millrace/server/test-server';
import { type Database, openStore, sharedDatabaseIn } from '@millrace/store';
import { temporaryFolder } from '@millrace/testing';
import { type DatabaseServer, findPostgres, startPostgres } from '@millrace/testing/databases';
import { newSharedStore } from '@millrace/testing/shared-store';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { withSqlite } from './fixture.ts';
import {
  expectInterruptedRunsToEnd,
  expectWhole,
  type Fixture,
  releasedHome,
  serveFixture,
} from './serve-fixture.ts';

const EXAMPLE_TEST = fileURLToPath(
  new URL('../../../examples/price-order.test.json', import.meta.url),
);

function millrace({ root, home }: Fixture, variables: Record<string, string>, ...args: string[]) {
  const options = { cwd: root, env: { ...process.env, ...variables } };
  return new Promise<{ code: unknown; text: string }>((resolve) => {
    execFile(
      process.execPath,
      [BUILT_COMMAND, ...args, '--home', home],
      options,
      (error, ...text) => resolve({ code: error?.code ?? 0, text: text.join('') }),
    );
  });
}

function change({ home }: Fixture, statement: string): void {
  withSqlite(join(home, 'millrace.db'), (store) => store.exec(statement));
}

/** Each table's rows as sorted JSON. */
async function rowsOf(database: Database, tables: readonly string[]) {
  const contents = new Map<string, string[]>();
  for (const table of tables) {
    const { rows } = await sql`select * from ${sql.id(table)}`.execute(database);
    contents.set(table, rows.map((row) => JSON.stringify(row)).sort());
  }
  return contents;
}

describe.skipIf(!(await findPostgres()) && !process.env.CI)('millrace migrate', () => {
  let postgres: DatabaseServer;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.stop());

  /** An empty database: `url` for the home's own machine, and `variables` for any other. */
  async function newTarget({ home }: Fixture) {
    const { MILLRACE_DATABASE_URL } = await newSharedStore(postgres);
    const url = { MILLRACE_DATABASE_URL };
    const key = readFileSync(join(home, 'key'), 'utf8').trim();
    async function open(): Promise<Database> {
      const elsewhere = temporaryFolder();
      writeFileSync(join(elsewhere, 'key'), key);
      const store = await openStore(elsewhere, sharedDatabaseIn(url));
      onTestFinished(() => store.close());
      return store.database;
    }
    return { url, key, open, variables: { ...url, MILLRACE_KEY: key } };
  }

  test('another machine takes over a released home, and finishes its pending commit', async () => {
    const fixture = releasedHome();
    const { url, key, variables } = await newTarget(fixture);

    const { code, text } = await millrace(fixture, url, 'migrate');

    expect(text).toMatch(/^runs +4$/m);
    expect(text).toContain(`MILLRACE_KEY set to the text of ${join(fixture.home, 'key')}.`);
    expect(text).not.toContain(key);
    expect(text).toContain('Workers will start 2 runs');
    expect(text).toContain('at the same paths: merged.');
    expect(code).toBe(0);
    rmSync(fixture.home, { recursive: true });
    const server = await serveFixture({ ...fixture, home: temporaryFolder() }, variables);
    await expectInterruptedRunsToEnd(server, fixture);
    await expectWhole(server, fixture);
  });

  test('a stage that was killed at a checkpoint starts again', async () => {
    const fixture = releasedHome();
    change(fixture, "update attempts set intent = null, checkpoint = '{}'");
    const { url, variables } = await newTarget(fixture);

    const { text } = await millrace(fixture, url, 'migrate');

    expect(text).toContain('start their unfinished stages again: loaded.');
    const server = await serveFixture({ ...fixture, home: temporaryFolder() }, variables);
    await expectInterruptedRunsToEnd(server, fixture);
  });

  test('every row arrives, and the home is unchanged', async () => {
    const fixture = releasedHome();
    const { url, open } = await newTarget(fixture);
    const server = await serveFixture(fixture);
    await expectInterruptedRunsToEnd(server, fixture);
    expect((await millrace(fixture, url, 'migrate')).text).toContain('A server or a run is using');
    await server.close();
    change(
      fixture,
      `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 6000)
       insert into deliveries select 'many', n, 'hash', n / 7.0 from numbers`,
    );
    const before = readFileSync(join(fixture.home, 'millrace.db'));

    expect((await millrace(fixture, url, 'migrate')).text).toMatch(/^deliveries +6,00\d$/m);

    expect(readFileSync(join(fixture.home, 'millrace.db')).equals(before)).toBe(true);
    const embedded = await openStore(fixture.home);
    onTestFinished(() => embedded.close());
    const tables = (await embedded.database.introspection.getTables()).map(({ name }) => name);
    expect(await rowsOf(await open(), tables)).toEqual(await rowsOf(embedded.database, tables));
  });

  test('a failure leaves the database empty, a second try works, and a third is refused', async () => {
    const fixture = releasedHome();
    const { url, open } = await newTarget(fixture);
    const target = await open();
    await sql`alter table pins add constraint in_the_way check (false)`.execute(target);

    expect((await millrace(fixture, url, 'migrate')).text).toContain('pins could not be copied');
    expect(await target.selectFrom('runs').select('id').execute()).toEqual([]);

    await sql`alter table pins drop constraint in_the_way`.execute(target);
    expect((await millrace(fixture, url, 'migrate')).code).toBe(0);
    expect((await millrace(fixture, url, 'migrate')).text).toContain('already holds data');
  });

  test('it refuses beside a run, and with the wrong key or no database', async () => {
    const fixture = releasedHome();
    const { url } = await newTarget(fixture);
    const run = await openStore(fixture.home);
    expect((await millrace(fixture, url, 'migrate')).text).toContain('A server or a run is using');
    await run.close();

    const wrongKey = { ...url, MILLRACE_KEY: randomBytes(32).toString('base64') };
    expect((await millrace(fixture, wrongKey, 'migrate')).text).toContain('with another key');
    expect((await millrace(fixture, {}, 'migrate')).text).toContain('Set MILLRACE_DATABASE_URL');
    expect((await millrace(fixture, url, 'migrate')).code).toBe(0);
  });

  test('commands point a used home to it, and afterwards use the database', async () => {
    const fixture = releasedHome();
    const { url, variables } = await newTarget(fixture);
    // A refused start must not tie the database to this key, which the home's secrets lack.
    const newKey = { ...url, MILLRACE_KEY: randomBytes(32).toString('base64') };
    for (const command of [['pointers'], ['serve', '--port', '0']]) {
      expect((await millrace(fixture, newKey, ...command)).text).toContain('"millrace migrate"');
    }

    expect((await millrace(fixture, url, 'migrate')).code).toBe(0);
    change(fixture, 'delete from pointers');
    expect((await millrace(fixture, url, 'pointers')).text).toContain('2026-01-02T00:00:00Z');
    expect((await millrace(fixture, url, 'backup', 'copy.db')).text).toContain('pg_dump');
    expect(existsSync(join(fixture.root, 'copy.db'))).toBe(false);
    expect((await millrace(fixture, url, 'restore', 'copy.db')).text).toContain('pg_restore');

    const blocks = { sites: { type: 'reference.read', with: { table: 'sites' } } };
    writeFileSync(join(fixture.root, 'sites.flow.json'), JSON.stringify({ version: 1, blocks }));
    const elsewhere = { ...fixture, home: temporaryFolder() };
    const checked = await millrace(elsewhere, variables, 'check', 'sites.flow.json');
    expect(checked.text).toContain('no mistakes');
  });

  test('"millrace test" leaves the database alone', async () => {
    const fixture = releasedHome();
    const noSuchDatabase = { MILLRACE_DATABASE_URL: new URL('missing', postgres.url).href };
    expect(await millrace(fixture, noSuchDatabase, 'test', EXAMPLE_TEST)).toMatchObject({
      code: 0,
    });
  });
});
