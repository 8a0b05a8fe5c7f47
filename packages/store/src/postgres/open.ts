import { join } from 'node:path';
import { codeOf, FatalError } from '@millrace/kit';
import type { SharedDatabase } from '../shared-database.ts';
import { SqlStore } from '../sql-store.ts';
import type { Database } from '../tables.ts';
import { Vault } from '../vault.ts';
import { PostgresDatabase } from './database.ts';
import { ConnectionLostError, isRefusal } from './errors.ts';
import { SessionPresence } from './presence.ts';
import { prepareSchema } from './schema.ts';
import { Seats } from './seats.ts';
import { checkKey, requireKey } from './shared-key.ts';
import { WorkingFolders } from './working-folders.ts';

/** `inspect` may refuse the database before it is tied to this process's key. */
export async function openSharedStore(
  home: string,
  shared: SharedDatabase,
  inspect?: (database: Database) => Promise<void>,
): Promise<SqlStore> {
  const keyFile = join(home, 'key');
  const key = requireKey(keyFile, shared.key);
  const presence = await SessionPresence.open(shared).catch((error) => {
    throw failureToConnect(error);
  });
  try {
    const database = new PostgresDatabase(new Seats(presence));
    await prepareSchema(database);
    await inspect?.(database);
    await checkKey(database, key);
    const vault = new Vault(keyFile, key);
    const folders = new WorkingFolders(database, home, vault);
    return new SqlStore(database, presence, home, shared, vault, folders);
  } catch (error) {
    await presence.close();
    throw error;
  }
}

function failureToConnect(error: unknown): unknown {
  if (error instanceof URIError || codeOf(error) === 'ERR_INVALID_URL') {
    return new FatalError(
      'It is not a URL like postgres://USER:PASSWORD@HOST:5432/DATABASE. In a password, write # as %23, / as %2F, ? as %3F and % as %25.',
    );
  }
  const isClear = error instanceof FatalError || error instanceof ConnectionLostError;
  return isClear || isRefusal(error) ? error : new ConnectionLostError(error);
}
