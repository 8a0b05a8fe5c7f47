import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FatalError, messageOf } from '@millrace/kit';
import { Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from 'kysely';
import { diskTroubleOf } from './disk-errors.ts';
import { migrate } from './migrate.ts';
import { filePresence } from './presence.ts';
import { SqlStore } from './sql-store.ts';
import { WaitingDriver } from './sqlite-driver.ts';
import type { Database, Tables } from './tables.ts';

/** Opens the store in a home folder, making both if need be. */
export async function openStore(folder: string): Promise<SqlStore> {
  try {
    // It holds users' records and keys, and usually sits inside a checkout.
    if (mkdirSync(folder, { recursive: true, mode: 0o700 })) {
      writeFileSync(join(folder, '.gitignore'), '*\n');
    }
    const home = realpathSync(folder);
    const database = await connect(join(home, 'millrace.db'));
    return new SqlStore(database, filePresence(join(home, 'holders')), home);
  } catch (error) {
    throw new FatalError(
      `Cannot open the store in ${folder}: ${diskTroubleOf(error) ?? messageOf(error)}`,
    );
  }
}

async function connect(path: string): Promise<Database> {
  const driver = new WaitingDriver(path);
  const database = new Kysely<Tables>({
    dialect: {
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => driver,
      createIntrospector: (kysely) => new SqliteIntrospector(kysely),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  });
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await driver.destroy();
    throw error;
  }
}
