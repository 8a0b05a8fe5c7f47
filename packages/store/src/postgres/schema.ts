import { codeOf, FatalError, messageOf } from '@millrace/kit';
import { sql } from 'kysely';
import { applyMigrations, isUpToDate } from '../migrate.ts';
import { STORE_SCHEMA } from '../shared-database.ts';
import type { Database } from '../tables.ts';
import { INSUFFICIENT_PRIVILEGE } from './errors.ts';
import { POSTGRES_MIGRATIONS } from './migrations.ts';

type Catalog = { pg_namespace: { nspname: string } };

/** Workers start all the time, so it looks before it takes a turn that holds up the others. */
export async function prepareSchema(database: Database): Promise<void> {
  try {
    if ((await hasVersion(database)) && (await isUpToDate(database))) return;
    await database.transaction().execute(async (transaction) => {
      // Even "if not exists" needs the right to make one.
      if (!(await hasSchema(transaction))) {
        await transaction.schema.createSchema(STORE_SCHEMA).execute();
      }
      await applyMigrations(transaction, POSTGRES_MIGRATIONS);
    });
  } catch (error) {
    if (codeOf(error) !== INSUFFICIENT_PRIVILEGE) throw error;
    throw new FatalError(
      `Its user lacks a right (${messageOf(error)}). It needs CREATE on the database, and to own the schema "${STORE_SCHEMA}" if that exists.`,
    );
  }
}

async function hasVersion(database: Database): Promise<boolean> {
  // With its schema, the name fails for a user who may not look there.
  const table = sql<string | null>`to_regclass(${`${STORE_SCHEMA}.schema_version`})`;
  const { found } = await database.selectNoFrom(table.as('found')).executeTakeFirstOrThrow();
  return found !== null;
}

async function hasSchema(database: Database): Promise<boolean> {
  const schemas = database.withTables<Catalog>().selectFrom('pg_namespace').select('nspname');
  return (await schemas.where('nspname', '=', STORE_SCHEMA).executeTakeFirst()) !== undefined;
}
