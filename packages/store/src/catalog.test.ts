import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dictionarySchema } from '@millrace/flow';
import { type ReferenceTable, steadyCatalog } from '@millrace/kit';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { addDictionaryVersions } from './catalog/dictionaries.ts';
import { PAGE_ROWS } from './catalog/references.ts';
import { saveTable } from './catalog/table-changes.ts';
import { PIECE_BYTES, tableRows, tableWithFile } from './catalog/table-contents.ts';
import { MIGRATIONS } from './migrate.ts';
import { openStore } from './open.ts';
import { backUp } from './server/backup.ts';
import { restore } from './server/restore.ts';

const author = { name: 'tester', mayOnFlow: () => true };
const saving = { author, replaces: 'any' };
const READINGS = dictionarySchema.parse({
  name: 'readings',
  version: 1,
  fields: [{ name: 'value', type: 'number' }],
});

function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'millrace-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function storeIn(home = newFolder()) {
  const store = await openStore(home);
  onTestFinished(() => store.close());
  return store;
}

/** Each row and each byte of the file holds its version. */
function tableAt(version: string, pageCount = 3) {
  const pages = Array.from({ length: pageCount }, (_, page) =>
    Array.from({ length: PAGE_ROWS }, (_, row) => [page * PAGE_ROWS + row, version]),
  ).map((rows) => Buffer.from(JSON.stringify(rows)));
  const file = Buffer.alloc(PIECE_BYTES + 1, version);
  const layout = { key: ['id'], columns: ['id', 'version'], definition: '{}' };
  return { name: 'sites', version, rows: pageCount * PAGE_ROWS, pages, file, ...layout };
}

async function versionsIn(table: ReferenceTable) {
  const seen = new Set([table.version]);
  for await (const page of table.rows()) for (const row of page) seen.add(String(row.version));
  return [...seen];
}

test('a store at schema version 8 opens with all that it held, and takes a dictionary', async () => {
  const home = newFolder();
  const old = new Sqlite(join(home, 'millrace.db'));
  old.exec(`${MIGRATIONS.slice(0, 8).flat().join(';')};
    create table schema_version (version integer not null);
    insert into schema_version values (8);
    insert into flows values ('a', 'A', 2, 1, 0, 1, 0, '[]', null, 'then', 'owner', '{}');
    insert into flow_versions values ('a', 1, 'then', 'owner', '{}');
    insert into pins values ('a', 'rows', 2, '[]');
    insert into block_state values ('key', '8202522731445525542')`);
  onTestFinished(() => void old.close());
  const tables = old.prepare("select name from sqlite_schema where type = 'table'").pluck().all();
  const contents = () =>
    tables
      .filter((name) => name !== 'schema_version')
      .map((name) => old.prepare(`select * from ${name}`).all());
  const before = contents();

  const { database, catalog } = await storeIn(home);
  await addDictionaryVersions(database, [READINGS], author);
  expect(before.flat()).toHaveLength(4);
  expect(contents()).toEqual(before);
  expect(await catalog.dictionary(READINGS)).toEqual(READINGS);
});

test('a backup brings back dictionaries, rows and uploads', async () => {
  const { database, home } = await storeIn();
  await addDictionaryVersions(database, [READINGS], author);
  await saveTable(database, tableAt('a'), saving);
  const [file, other] = [join(newFolder(), 'backup.db'), newFolder()];
  await backUp(home, file);
  await restore(other, file, { withoutKey: true });

  const restored = await storeIn(other);
  expect(await restored.catalog.dictionary(READINGS)).toEqual(READINGS);
  expect(await versionsIn(await restored.catalog.reference('sites'))).toEqual(['a']);
  expect((await tableWithFile(restored.database, 'sites'))?.file.equals(tableAt('a').file)).toBe(
    true,
  );
});

test('a run keeps the version that it first read', async () => {
  const { database, catalog } = await storeIn();
  await saveTable(database, tableAt('a'), saving);
  const ofRun = steadyCatalog(catalog);
  await ofRun.reference('sites');
  await saveTable(database, tableAt('b'), saving);
  expect(await versionsIn(await ofRun.reference('sites'))).toEqual(['a']);
  expect(await versionsIn(await catalog.reference('sites'))).toEqual(['b']);
});

test('a read during a replacement gives one version whole', async () => {
  const { database, catalog } = await storeIn();
  await saveTable(database, tableAt('a', 40), saving);
  const reading = catalog.reference('sites');
  await saveTable(database, tableAt('b', 2), saving);
  const table = await reading;
  let rows = 0;
  for await (const page of table.rows()) rows += page.length;
  // On PostgreSQL the read may end first.
  expect([
    { versions: ['a'], rows: 40 * PAGE_ROWS },
    { versions: ['b'], rows: 2 * PAGE_ROWS },
  ]).toContainEqual({ versions: await versionsIn(table), rows });
});

test('rows are browsed across pages, and searched', async () => {
  const { database } = await storeIn();
  await saveTable(database, tableAt('a'), saving);
  async function idsOf(choice: { offset: number; search?: string }) {
    const found = await tableRows(database, 'sites', { limit: 2, ...choice });
    return [found?.total, found?.rows.map(({ id }) => id)];
  }
  expect(await idsOf({ offset: 1999 })).toEqual([3000, [1999, 2000]]);
  expect(await idsOf({ offset: 9000 })).toEqual([3000, []]);
  expect(await idsOf({ offset: 1, search: '999' })).toEqual([3, [1999, 2999]]);
});
