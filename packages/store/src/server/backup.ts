import { randomUUID } from 'node:crypto';
import { existsSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { FatalError, messageOf, syncFolder } from '@millrace/kit';
import Sqlite from 'better-sqlite3';
import { now } from '../rows.ts';
import { diskTroubleOf } from '../sqlite-errors.ts';
import { findKey } from '../vault-key.ts';
import {
  addLabel,
  type BackupLabel,
  checkIntegrity,
  DATABASE_FILE,
  KEY_FILE,
  printOf,
} from './backup-file.ts';

const ALL_PAGES = 0x7fff_ffff;

export interface BackupOptions {
  /** Whoever reads the backup can then read its secrets. */
  withKey?: boolean | undefined;
  /** Replaces a file that is there. */
  force?: boolean | undefined;
}

/** Copies the store as it is at one moment, whoever is using it. Gives where its key is kept. */
export async function backUp(
  home: string,
  path: string,
  { withKey, force }: BackupOptions = {},
): Promise<{ keySource: string | undefined }> {
  const target = resolve(path);
  const draft = `${target}.${randomUUID()}.partial`;
  try {
    checkPlaces(home, target, force);
    const key = findKey(join(home, KEY_FILE));
    if (withKey && !key) {
      throw new FatalError(
        'There is no key to add: the home has none, and MILLRACE_KEY is not set.',
      );
    }
    writeFileSync(draft, '', { mode: 0o600, flag: 'wx' });
    const madeAt = now();
    await copyDatabase(join(home, DATABASE_FILE), draft);
    finish(draft, {
      madeAt,
      keyPrint: key ? printOf(key) : null,
      key: key && withKey ? key.bytes.toString('base64') : null,
    });
    renameSync(draft, target);
    await syncFolder(dirname(target));
    return { keySource: key?.source };
  } catch (error) {
    throw new FatalError(`Cannot back up to ${path}: ${diskTroubleOf(error) ?? messageOf(error)}`);
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

function checkPlaces(home: string, target: string, force: boolean | undefined): void {
  if (!existsSync(join(home, DATABASE_FILE))) {
    throw new FatalError(`There is no store in ${home}. Name its folder with --home.`);
  }
  const [folder, name] = [dirname(target), basename(target)];
  if (!existsSync(folder)) throw new FatalError(`There is no folder ${folder}.`);
  const hasOwnName = name === KEY_FILE || name.startsWith(DATABASE_FILE);
  if (hasOwnName && realpathSync(folder) === realpathSync(home)) {
    throw new FatalError("That name is one of the store's own. Choose another.");
  }
  if (existsSync(target) && !force) throw new FatalError('It exists. --force replaces it.');
}

async function copyDatabase(from: string, to: string): Promise<void> {
  const source = new Sqlite(from, { fileMustExist: true, timeout: 60_000 });
  try {
    // A copy starts again whenever another process writes, unless it reads one snapshot.
    source.exec('begin; select count(*) from sqlite_schema');
    await source.backup(to, { progress: () => ALL_PAGES });
  } finally {
    source.close();
  }
}

function finish(draft: string, label: BackupLabel): void {
  const file = new Sqlite(draft);
  try {
    // The copy has the store's write-ahead mode, in which a database is three files.
    file.pragma('journal_mode = delete');
    file.pragma('synchronous = full');
    checkIntegrity(file);
    addLabel(file, label);
  } finally {
    file.close();
  }
}
