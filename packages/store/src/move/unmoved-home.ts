import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { FatalError } from '@millrace/kit';
import Sqlite from 'better-sqlite3';
import { openSharedStore } from '../postgres/open.ts';
import { DATABASE_FILE } from '../server/backup-file.ts';
import type { SharedDatabase } from '../shared-database.ts';
import type { SqlStore } from '../sql-store.ts';
import type { Database } from '../tables.ts';
import { dataTablesOf, firstWithRows } from './contents.ts';

/**
 * Opens a shared store, but not an empty one beside a home that has data. Going on would load
 * every sync from its start again, and leave a database that can no longer take the home.
 */
export function openUnlessUnmoved(home: string, shared: SharedDatabase): Promise<SqlStore> {
  return openSharedStore(home, shared, async (database) => {
    if (!(await isUnmoved(join(home, DATABASE_FILE), database))) return;
    throw new FatalError(
      `It is empty, and ${home} has a store with data. Run "millrace migrate" to copy that in, or start afresh with another --home.`,
    );
  });
}

async function isUnmoved(path: string, shared: Database): Promise<boolean> {
  // Most commands end here, without opening the home's old store.
  if (!existsSync(path) || (await firstWithRows(shared, ['runs', 'flows']))) return false;
  const file = new Sqlite(path, { fileMustExist: true });
  try {
    const tables = dataTablesOf(file);
    const isUsed = tables.some((table) => file.prepare(`select 1 from "${table}"`).get());
    return isUsed && !(await firstWithRows(shared, tables));
  } finally {
    file.close();
  }
}
