/* Gives each home that a test opens a PostgreSQL database of its own, in place of its SQLite file. */
/* It imports our code late, as a module that is loaded here does not get a test file's mocks. */

import { resolve } from 'node:path';
import { beforeEach, inject, vi } from 'vitest';
import type { SharedEnvironment } from '../shared-store.ts';

const ABOUT_SQLITE_ALONE = [
  'a write waits for another connection without blocking the thread, or its own reads',
  'a store at schema version 8 opens with all that it held, and takes a dictionary',
  'a backup brings back dictionaries, rows and uploads',
  'every listing reaches runs through the index of kinds, with its bounds',
  "each flow's last run is found without a scan of history",
];

const postgres = inject('postgres');
const stores = new Map<string, Promise<SharedEnvironment>>();

beforeEach(({ skip, task }) => {
  skip(!postgres, 'PostgreSQL is not installed.');
  skip(ABOUT_SQLITE_ALONE.includes(task.name), "It is about SQLite's file or its plans.");
});

async function environmentOf(home: string): Promise<Partial<SharedEnvironment>> {
  if (!postgres) return {};
  const { newSharedStore } = await import('../shared-store.ts');
  const { MILLRACE_DATABASE_URL: url, MILLRACE_KEY } = postgres.template;
  const template = `--template=${new URL(url).pathname.slice(1)}`;
  const store = stores.get(resolve(home)) ?? newSharedStore(postgres, 30, [template]);
  stores.set(resolve(home), store);
  return { ...(await store), MILLRACE_KEY };
}

vi.mock(import('../../../store/src/open.ts'), async (original) => {
  const { openStore } = await original();
  const { sharedDatabaseIn } = await import('../../../store/src/shared-database.ts');
  return {
    openStore: async (home, shared) =>
      openStore(home, shared ?? sharedDatabaseIn(await environmentOf(home))),
  };
});

// A server hands its environment to its workers.
vi.mock(import('../../../../apps/server/src/server.ts'), async (original) => {
  const server = await original();
  return {
    ...server,
    async startServer(settings, ...rest) {
      const environment = { ...(await environmentOf(settings.home)), ...settings.environment };
      return server.startServer({ ...settings, environment }, ...rest);
    },
  };
});
