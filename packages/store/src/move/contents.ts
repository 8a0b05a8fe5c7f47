import type Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import type { Database } from '../tables.ts';

/** Each store writes these for itself, so they are neither data nor copied. */
const OWN_TABLES = ['schema_version'];

/** Processes write these merely by running, so a store with rows only here counts as empty. */
const PASSING_TABLES = ['queue_sweep', 'stamps', 'chores', 'memos', 'allowances'];

/** In the order in which they were made, so that each follows those that it refers to. */
export function copiedTablesOf(file: Sqlite.Database): string[] {
  const names = file.prepare<[], string>(
    "select name from sqlite_schema where type = 'table' and name not glob 'sqlite_*' order by rowid",
  );
  return names
    .pluck()
    .all()
    .filter((name) => !OWN_TABLES.includes(name));
}

export function dataTablesOf(file: Sqlite.Database): string[] {
  return copiedTablesOf(file).filter((name) => !PASSING_TABLES.includes(name));
}

/** The first of these tables that has a row. */
export async function firstWithRows(database: Database, tables: readonly string[]) {
  for (const table of tables) {
    const { rows } = await sql`select 1 from ${sql.id(table)} limit 1`.execute(database);
    if (rows.length > 0) return table;
  }
  return undefined;
}
