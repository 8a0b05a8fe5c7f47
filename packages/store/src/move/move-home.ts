import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { FatalError, messageOf } from '@millrace/kit';
import type Sqlite from 'better-sqlite3';
import { openStore } from '../open.ts';
import { pointerOf } from '../pointers.ts';
import { openSharedStore } from '../postgres/open.ts';
import { filePresence } from '../presence.ts';
import { DATABASE_FILE } from '../server/backup-file.ts';
import { HomeInUse, openAlone, refuseIfOpen } from '../server/home-in-use.ts';
import { queuedRunCount } from '../server/run-figures.ts';
import type { SharedDatabase } from '../shared-database.ts';
import { diskTroubleOf } from '../sqlite-errors.ts';
import type { Database, PointerRow } from '../tables.ts';
import { checkKey } from './check-key.ts';
import { copiedTablesOf, dataTablesOf, firstWithRows } from './contents.ts';
import { copyTable } from './copy-table.ts';
import { carryPendingCommits, dropCheckpoints } from './unfinished-work.ts';

export interface Moved {
  /** The rows of each table, which are the same in both stores. */
  counts: Map<string, number>;
  /** Where the key is that every machine needs. */
  keySource: string;
  /** Runs that had not ended, and that a worker will start. */
  queuedRuns: number;
  /** Their checkpoints stayed behind, so their unfinished stages start again. */
  flowsStartingOver: string[];
  /** Their pointers name outputs on this machine's disk. */
  flowsOnLocalDisk: string[];
}

/** Copies a home's store into an empty shared database, in one transaction. */
export async function moveHome(home: string, shared: SharedDatabase): Promise<Moved> {
  const path = join(home, DATABASE_FILE);
  const presence = filePresence(join(home, 'holders'));
  let source: Sqlite.Database | undefined;
  try {
    if (!existsSync(path)) throw new FatalError('It has no store. Name its folder with --home.');
    if (!presence.claim('server')) throw new HomeInUse();
    // Before its schema is brought up to date, which an older Millrace would not survive.
    refuseIfOpen(path);
    const embedded = await openStore(home);
    await checkKey(embedded).finally(() => embedded.close());

    source = openAlone(path);
    return {
      flowsOnLocalDisk: flowsOnLocalDisk(source),
      ...(await fill(source, embedded.home, shared)),
    };
  } catch (error) {
    throw new FatalError(`Cannot migrate ${home}: ${diskTroubleOf(error) ?? messageOf(error)}`);
  } finally {
    source?.close();
    presence.close();
  }
}

async function fill(source: Sqlite.Database, home: string, shared: SharedDatabase) {
  const target = await openSharedStore(home, shared).catch((error) => {
    throw new FatalError(`Cannot open the database of MILLRACE_DATABASE_URL: ${messageOf(error)}`);
  });
  try {
    const copied = await target.database.transaction().execute(async (transaction) => {
      const counts = await copyTables(source, transaction);
      await carryPendingCommits(transaction, target);
      // Other machines must not take this one's paths for their own.
      await transaction.updateTable('attempts').set({ machine: target.folders?.machine }).execute();
      return { counts, flowsStartingOver: await dropCheckpoints(transaction) };
    });
    // No process of the home is present in this database, so all its running runs count as killed.
    await target.runs.settleKilled();
    const keySource = target.vault.prepare().source;
    return { ...copied, keySource, queuedRuns: await queuedRunCount(target.database) };
  } finally {
    await target.close();
  }
}

async function copyTables(source: Sqlite.Database, transaction: Database) {
  const used = await firstWithRows(transaction, dataTablesOf(source));
  if (used) {
    throw new FatalError(
      `The database of MILLRACE_DATABASE_URL already holds data, in its table ${used}. Give an empty one.`,
    );
  }
  const counts = new Map<string, number>();
  for (const table of copiedTablesOf(source))
    counts.set(table, await copyTable(source, transaction, table));
  return counts;
}

function flowsOnLocalDisk(source: Sqlite.Database): string[] {
  const query = 'select * from pointers group by flow, wiring order by flow';
  const flows = new Set<string>();
  for (const row of source.prepare<[], PointerRow>(query).iterate()) {
    if (pointerOf(row).wiring?.outputs.some((output) => isAbsolute(output))) flows.add(row.flow);
  }
  return [...flows];
}
