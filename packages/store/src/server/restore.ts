import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { FatalError, messageOf, syncFolder } from '@millrace/kit';
import Sqlite from 'better-sqlite3';
import { openStore } from '../open.ts';
import { filePresence } from '../presence.ts';
import { diskTroubleOf } from '../sqlite-errors.ts';
import { findKey } from '../vault-key.ts';
import {
  type BackupLabel,
  checkIntegrity,
  DATABASE_FILE,
  KEY_FILE,
  printOf,
  takeLabel,
} from './backup-file.ts';
import { HomeInUse, refuseIfOpen } from './home-in-use.ts';
import { queuedRunCount } from './run-figures.ts';

const STORE_FILES = [DATABASE_FILE, `${DATABASE_FILE}-wal`, `${DATABASE_FILE}-shm`, 'staging'];

export interface RestoreOptions {
  /** Sets aside a store that is there. */
  force?: boolean | undefined;
  /** A file with the key, to put in the home. */
  key?: string | undefined;
  /** Goes on though the secrets cannot be read. */
  withoutKey?: boolean | undefined;
}

export interface Restored {
  madeAt: string;
  /** `unchecked` if the backup does not say which key it needs. */
  key: 'right' | 'missing' | 'unchecked';
  /** The folder that now has the store that was there. */
  replaced: string | undefined;
  /** Runs that had not ended, and that the server will start. */
  queuedRuns: number;
  /** Their outputs may be ahead of the pointers. */
  flowsWithPointers: string[];
}

/** All is made ready in a folder of its own, so a restore that fails changes nothing. */
export async function restore(
  home: string,
  path: string,
  options: RestoreOptions = {},
): Promise<Restored> {
  const presence = filePresence(join(home, 'holders'));
  let draft: string | undefined;
  try {
    if (!existsSync(path)) throw new FatalError('There is no such file.');
    if (mkdirSync(home, { recursive: true, mode: 0o700 })) {
      writeFileSync(join(home, '.gitignore'), '*\n');
    }
    if (!presence.claim('server')) throw new HomeInUse();
    if (existsSync(join(home, DATABASE_FILE)) && !options.force) {
      throw new FatalError(`${home} has a store. --force sets it aside.`);
    }
    draft = mkdtempSync(join(home, 'restoring-'));
    const label = unpack(path, join(draft, DATABASE_FILE));
    const key = provideKey(home, draft, label, options);
    const state = await settle(draft);
    return { madeAt: label.madeAt, key, ...state, replaced: await swapIn(home, draft) };
  } catch (error) {
    throw new FatalError(`Cannot restore ${path}: ${diskTroubleOf(error) ?? messageOf(error)}`);
  } finally {
    if (draft) rmSync(draft, { recursive: true, force: true });
    presence.close();
  }
}

function unpack(backup: string, copy: string): BackupLabel {
  copyFileSync(backup, copy);
  chmodSync(copy, 0o600);
  const file = new Sqlite(copy);
  try {
    checkIntegrity(file);
    return takeLabel(file);
  } finally {
    file.close();
  }
}

/** A key that came with the backup, or was named, goes in the draft. */
function provideKey(
  home: string,
  draft: string,
  label: BackupLabel,
  options: RestoreOptions,
): Restored['key'] {
  const given = options.key === undefined ? label.key : readFileSync(options.key, 'utf8').trim();
  if (given !== null) {
    writeFileSync(join(draft, KEY_FILE), `${given}\n`, { mode: 0o600, flush: true });
  }
  const key = findKey(join(given === null ? home : draft, KEY_FILE));
  if (label.keyPrint === null) return 'unchecked';
  if (key && printOf(key) === label.keyPrint) return 'right';
  if (options.withoutKey) return 'missing';
  const source = key?.source === join(draft, KEY_FILE) ? options.key : key?.source;
  const found = source ? `the key in ${source} is another` : 'there is none here';
  throw new FatalError(
    `Its secrets need the key that they were saved with, and ${found}. Give it with --key FILE or MILLRACE_KEY. If it is lost, use --without-key.`,
  );
}

/** Opening the store refuses a newer schema, and brings an older one up to date. */
async function settle(draft: string): Promise<Pick<Restored, 'queuedRuns' | 'flowsWithPointers'>> {
  const store = await openStore(draft).catch((error) => {
    throw new FatalError(messageOf(error).replace(`Cannot open the store in ${draft}: `, ''));
  });
  const { database } = store;
  try {
    // A checkpoint refers to files under staging/, which a backup lacks, so its stage starts again.
    await database.updateTable('attempts').set({ checkpoint: null }).execute();
    await store.runs.settleKilled();
    const flows = database.selectFrom('pointers').select('flow').distinct().orderBy('flow');
    return {
      queuedRuns: await queuedRunCount(database),
      flowsWithPointers: (await flows.execute()).map(({ flow }) => flow),
    };
  } finally {
    await store.close();
  }
}

/** Gives the folder into which it moved what was there. */
async function swapIn(home: string, draft: string): Promise<string | undefined> {
  refuseIfOpen(join(home, DATABASE_FILE));
  const incoming = [KEY_FILE, DATABASE_FILE].filter((name) => existsSync(join(draft, name)));
  const outgoing = [...new Set([...STORE_FILES, ...incoming])].filter((name) =>
    existsSync(join(home, name)),
  );
  let aside: string | undefined;
  for (const name of outgoing) {
    aside ??= mkdtempSync(join(home, 'replaced-'));
    renameSync(join(home, name), join(aside, name));
  }
  for (const name of incoming) renameSync(join(draft, name), join(home, name));
  if (aside) await syncFolder(aside);
  await syncFolder(home);
  return aside;
}
