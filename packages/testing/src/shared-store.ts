/* A PostgreSQL database for a store that several processes share. */

import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { type DatabaseServer, postgresTool } from './databases.ts';

export interface SharedEnvironment extends Record<string, string> {
  MILLRACE_DATABASE_URL: string;
  MILLRACE_KEY: string;
  MILLRACE_LEASE_SECONDS: string;
}

/** Makes an empty database, and gives the variables with which a process uses it. */
export async function newSharedStore(
  server: Pick<DatabaseServer, 'url'>,
  leaseSeconds = 30,
  createdbOptions: readonly string[] = [],
): Promise<SharedEnvironment> {
  const name = `store_${randomBytes(6).toString('hex')}`;
  await promisify(execFile)(await postgresTool('createdb'), [
    `--maintenance-db=${server.url}`,
    ...createdbOptions,
    name,
  ]);
  return {
    MILLRACE_DATABASE_URL: new URL(name, server.url).href,
    MILLRACE_KEY: randomBytes(32).toString('base64'),
    MILLRACE_LEASE_SECONDS: `${leaseSeconds}`,
  };
}
