import { FatalError } from '@millrace/kit';
import { sql } from 'kysely';
import { isSqlite } from './dialect.ts';
import { runsAndSyncs } from './migrations/0001-runs-and-syncs.ts';
import { connections } from './migrations/0002-connections.ts';
import { queue } from './migrations/0003-queue.ts';
import { flows } from './migrations/0004-flows.ts';
import { access } from './migrations/0005-access.ts';
import { schedulesAndNotices } from './migrations/0006-schedules-and-notices.ts';
import { webhooks } from './migrations/0007-webhooks.ts';
import { studio } from './migrations/0008-studio.ts';
import { catalog } from './migrations/0009-catalog.ts';
import { workers } from './migrations/0010-workers.ts';
import { servers } from './migrations/0011-servers.ts';
import { carriedFiles } from './migrations/0012-carried-files.ts';
import { parts } from './migrations/0013-parts.ts';
import type { Database } from './tables.ts';

/** A migration's number is its place here. Once released, one is never edited. */
export const MIGRATIONS: readonly (readonly string[])[] = [
  runsAndSyncs,
  connections,
  queue,
  flows,
  access,
  schedulesAndNotices,
  webhooks,
  studio,
  catalog,
  workers,
  servers,
  carriedFiles,
  parts,
];

/** Brings the schema up to date in one transaction, so that two first starts cannot collide. */
export function migrate(database: Database): Promise<void> {
  return database.transaction().execute((transaction) => applyMigrations(transaction, MIGRATIONS));
}

/** `migrations` are `MIGRATIONS`, as this database takes them. */
export async function applyMigrations(
  transaction: Database,
  migrations: typeof MIGRATIONS,
): Promise<void> {
  await sql`create table if not exists schema_version (version integer not null)`.execute(
    transaction,
  );
  const version = await versionOf(transaction);
  if (version === migrations.length) return;

  for (const statement of migrations.slice(version).flat()) {
    await sql.raw(statement).execute(transaction);
  }
  await transaction.deleteFrom('schema_version').execute();
  await transaction.insertInto('schema_version').values({ version: migrations.length }).execute();
}

export async function isUpToDate(database: Database): Promise<boolean> {
  return (await versionOf(database)) === MIGRATIONS.length;
}

async function versionOf(database: Database): Promise<number> {
  const row = await database.selectFrom('schema_version').select('version').executeTakeFirst();
  const version = row?.version ?? 0;
  if (version <= MIGRATIONS.length) return version;
  const elsewhere = isSqlite(database) ? '--home' : 'database';
  throw new FatalError(`A newer Millrace has written to it. Upgrade, or use another ${elsewhere}.`);
}
