import { join } from 'node:path';
import type { RunTry, Store, Value } from '@millrace/kit';
import { SqlAttempts } from './attempts.ts';
import { SqlCatalog } from './catalog.ts';
import { SqlConnections } from './connections.ts';
import { Fence } from './fence.ts';
import { SqlPointers } from './pointers.ts';
import type { WorkingFolders } from './postgres/working-folders.ts';
import type { Presence } from './presence.ts';
import { SqlRejects } from './rejects.ts';
import { readValue } from './rows.ts';
import { SqlRuns } from './runs.ts';
import type { SharedDatabase } from './shared-database.ts';
import { storedFormsOf } from './stored-text.ts';
import type { Database } from './tables.ts';
import { Vault } from './vault.ts';

/** The store, on any database that Kysely speaks to. `home` is a folder on this machine. */
export class SqlStore implements Store {
  readonly runs: SqlRuns;
  readonly attempts: SqlAttempts;
  readonly pointers: SqlPointers;
  readonly rejects: SqlRejects;
  readonly catalog: SqlCatalog;
  readonly connections: SqlConnections;

  constructor(
    readonly database: Database,
    readonly presence: Presence,
    readonly home: string,
    /** Present where other machines may use the store too. */
    readonly shared?: SharedDatabase,
    readonly vault = new Vault(join(home, 'key')),
    /** Given with `shared`. */
    readonly folders?: WorkingFolders,
  ) {
    this.runs = new SqlRuns(database, presence);
    this.attempts = new SqlAttempts(database);
    this.pointers = new SqlPointers(database);
    this.rejects = new SqlRejects(database);
    this.catalog = new SqlCatalog(database);
    this.connections = new SqlConnections(database, presence, this.vault);
  }

  async stateOf(key: string): Promise<Value | undefined> {
    const query = this.database.selectFrom('block_state').select('value');
    const row = await query.where('key', 'in', storedFormsOf(key)).executeTakeFirst();
    return row && readValue(row.value);
  }

  folderOf(attemptId: string): string {
    return join(this.home, 'staging', attemptId);
  }

  fencedFor(run: RunTry, onTakenOver?: (error: Error) => void): Store {
    const { database, presence, folders } = this;
    if (!folders) return this;
    const fence = new Fence(database, run, presence.holder(), onTakenOver);
    const carrier = folders.openTry(fence);
    return {
      runs: new SqlRuns(database, presence, fence, run.tries !== undefined),
      attempts: new SqlAttempts(database, fence, { flow: run.flow, machine: folders.machine }),
      pointers: new SqlPointers(database, fence),
      rejects: this.rejects,
      catalog: this.catalog,
      stateOf: (key) => this.stateOf(key),
      carrier,
      folderOf: (attemptId) => carrier.folderOf(attemptId),
      fencedFor: (other, listener) => this.fencedFor(other, listener),
      checkFence: () => fence.check(),
    };
  }

  async close(): Promise<void> {
    // A cancelled run may have left a refresh under way, whose rotated token must be saved.
    await this.connections.kept.settled();
    await this.database.destroy();
    await this.presence.close();
    await this.folders?.close();
  }
}
