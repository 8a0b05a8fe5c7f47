import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { FatalError } from '@millrace/kit';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { DATABASE_FILE } from '../server/backup-file.ts';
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

/**
 * Refuses an empty shared database beside a home that has data. Going on would load every sync
 * from its start again, and leave a database that can no longer take the home.
 */
export async function refuseUnmovedHome(home: string, shared: Database): Promise<void> {
  const path = join(home, DATABASE_FILE);
  if (!existsSync(path)) return;
  // Most commands end here, and leave the home's old store alone.
  if (await firstWithRows(shared, ['runs', 'flows'])) return;
  const file = new Sqlite(path, { fileMustExist: true });
  try {
    const tables = dataTablesOf(file);
    const isUsed = tables.some((table) => file.prepare(`select 1 from "${table}"`).get());
    if (!isUsed || (await firstWithRows(shared, tables))) return;
  } finally {
    file.close();
  }
  throw new FatalError(
    `It is empty, and ${home} has a store with data. Run "millrace migrate" to copy that in, or start afresh with another --home.`,
  );
}
