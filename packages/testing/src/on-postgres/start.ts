/* The global setup of the tests that run a second time, on PostgreSQL. */

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openStore, sharedDatabaseIn } from '@millrace/store';
import type { TestProject } from 'vitest/node';
import { findPostgres, startPostgres } from '../databases.ts';
import { newSharedStore, type SharedEnvironment } from '../shared-store.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** A server, and an empty store on it to copy. Absent where PostgreSQL cannot be had. */
    postgres?: { url: string; template: SharedEnvironment };
  }
}

/** Its order differs from that of bytes in case, accents and punctuation. */
const ENGLISH = ['--template=template0', '--locale-provider=icu', '--icu-locale=en-US'];

export async function setup(project: TestProject) {
  if (!(await findPostgres())) return undefined;
  const server = await startPostgres();
  // PostgreSQL 14 has no such databases.
  const template = await newSharedStore(server, 30, ENGLISH).catch(() => newSharedStore(server));
  const home = mkdtempSync(join(tmpdir(), 'millrace-'));
  await (await openStore(home, sharedDatabaseIn(template))).close();
  rmSync(home, { recursive: true });
  project.provide('postgres', { url: server.url, template });
  return server.stop;
}
