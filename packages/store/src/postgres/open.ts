import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  PostgresDialect,
  PostgresDriver,
} from 'kysely';
import pg from 'pg';
import { migrate } from '../migrate.ts';
import type { SharedDatabase } from '../shared-database.ts';
import { SqlStore } from '../sql-store.ts';
import type { Tables } from '../tables.ts';
import { SessionPresence } from './presence.ts';

export async function openSharedStore(home: string, shared: SharedDatabase): Promise<SqlStore> {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: shared.url,
    max: 4,
    types,
    idle_in_transaction_session_timeout: shared.leaseSeconds * 1000,
  });
  pool.on('error', () => undefined);
  const dialect = new PostgresDialect({ pool });
  dialect.createDriver = () => new TurnTakingDriver({ pool });
  const database = new Kysely<Tables>({ dialect });
  try {
    await migrate(database);
    return new SqlStore(database, await SessionPresence.open(shared, pool), home, shared);
  } catch (error) {
    await database.destroy();
    throw error;
  }
}

class TurnTakingDriver extends PostgresDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin'));
    await connection.executeQuery(CompiledQuery.raw('select pg_advisory_xact_lock(1, 1)'));
  }
}
