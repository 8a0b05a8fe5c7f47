/* A home that a released Millrace made, with its flows' files. `make-fixture.ts` makes one. */
import { cpSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Sqlite from 'better-sqlite3';

/** A store names local outputs by their whole paths. In a fixture they begin with this. */
export const STORED_ROOT = '/fixture';
export const PUBLIC_URL = 'http://localhost:4000';
export const PASSWORD = 'a long enough password';
export const WEBHOOK_SECRET = 'a-secret-that-only-tests-use';

export interface Notes {
  /** The API token of the user `editor`. */
  token: string;
  /** What the release answered to a GET, by path. */
  answers: Record<string, object>;
}

/** Fills `folder` with `home` and `files`, as if the release had made them there. */
export function unpackFixture(release: string, folder: string) {
  const root = realpathSync(folder);
  cpSync(fileURLToPath(new URL(`../${release}`, import.meta.url)), root, { recursive: true });
  const home = join(root, 'home');
  replacePaths(home, STORED_ROOT, root);
  const notes: Notes = JSON.parse(readFileSync(join(root, 'notes.json'), 'utf8'));
  return { root, home, files: join(root, 'files'), ...notes };
}

export function replacePaths(home: string, from: string, to: string): void {
  withSqlite(join(home, 'millrace.db'), (store) => {
    const columns = store.prepare<[], { owner: string; name: string }>(
      `select tables.name as owner, columns.name
       from sqlite_schema as tables, pragma_table_info(tables.name) as columns
       where tables.type = 'table' and columns.type = 'TEXT'`,
    );
    for (const { owner, name } of columns.all()) {
      const change = `update "${owner}" set "${name}" = replace("${name}", @from, @to)`;
      store.prepare(`${change} where instr("${name}", @from)`).run({ from, to });
    }
    store.exec('vacuum');
  });
}

export function withSqlite<T>(path: string, work: (file: Sqlite.Database) => T): T {
  const file = new Sqlite(path);
  try {
    return work(file);
  } finally {
    file.close();
  }
}

/** Adds or changes a company in the database that the fixture's syncs read. */
export function putCompany(files: string, id: number, name: string, updatedAt: string): void {
  withSqlite(join(files, 'crm.db'), (crm) => {
    crm.exec(
      'create table if not exists companies (id integer primary key, name text, updated_at text)',
    );
    crm.prepare('replace into companies values (?, ?, ?)').run(id, name, updatedAt);
  });
}
