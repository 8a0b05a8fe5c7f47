import { Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from 'kysely';
import { migrate } from './migrate.ts';
import { WaitingDriver } from './sqlite-driver.ts';
import type { Database, Tables } from './tables.ts';

export async function connectToSqlite(path: string): Promise<Database> {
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
