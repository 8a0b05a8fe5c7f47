import { createHmac } from 'node:crypto';
import { FatalError } from '@millrace/kit';
import type { Database } from '../tables.ts';
import { findKey, type Key } from '../vault-key.ts';

/** Never makes one, as the other machines would not have it. */
export function requireKey(keyFile: string, given: string | undefined): Key {
  const key = findKey(keyFile, given);
  if (key) return key;
  throw new FatalError(
    'MILLRACE_KEY is not set. Give every process the same key. For a new database, make one with "openssl rand -base64 32".',
  );
}

/** The first process to start leaves its key's fingerprint, and every later one must match it. */
export async function checkKey(database: Database, key: Key): Promise<void> {
  const fingerprint = createHmac('sha256', key.bytes).update('millrace store').digest('hex');
  const keys = database.withTables<{ vault_key: { fingerprint: string } }>();
  const stored = keys.selectFrom('vault_key').select('fingerprint');
  let first = await stored.executeTakeFirst();
  if (!first) {
    await keys
      .insertInto('vault_key')
      .values({ fingerprint })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    first = await stored.executeTakeFirstOrThrow();
  }
  if (first.fingerprint === fingerprint) return;
  throw new FatalError(
    `It uses another key than the one in ${key.source}. Set MILLRACE_KEY to the key that it was first opened with.`,
  );
}
