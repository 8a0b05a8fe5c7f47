import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FatalError, messageOf } from '@millrace/kit';
import { filePresence } from './presence.ts';
import type { SharedDatabase } from './shared-database.ts';
import { SqlStore } from './sql-store.ts';
import { connectToSqlite } from './sqlite.ts';
import { diskTroubleOf } from './sqlite-errors.ts';

/**
 * Opens the store, making it if need be: in the home folder, or else in a `shared` database, in
 * which case the folder holds only this machine's working files.
 */
export async function openStore(folder: string, shared?: SharedDatabase): Promise<SqlStore> {
  try {
    const home = makeHome(folder);
    if (shared) {
      const { openUnlessUnmoved } = await import('./move/unmoved-home.ts');
      return await openUnlessUnmoved(home, shared);
    }
    const database = await connectToSqlite(join(home, 'millrace.db'));
    return new SqlStore(database, filePresence(join(home, 'holders')), home);
  } catch (error) {
    const place = shared ? 'the database of MILLRACE_DATABASE_URL' : folder;
    throw new FatalError(
      `Cannot open the store in ${place}: ${diskTroubleOf(error) ?? messageOf(error)}`,
    );
  }
}

function makeHome(folder: string): string {
  // It holds users' records and keys, and usually sits inside a checkout.
  if (mkdirSync(folder, { recursive: true, mode: 0o700 })) {
    writeFileSync(join(folder, '.gitignore'), '*\n');
  }
  return realpathSync(folder);
}
