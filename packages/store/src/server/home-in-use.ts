import { existsSync } from 'node:fs';
import { FatalError } from '@millrace/kit';
import Sqlite from 'better-sqlite3';
import { isBusy } from '../sqlite-errors.ts';

export class HomeInUse extends FatalError {
  constructor() {
    super('A server or a run is using the home. Stop it first.');
  }
}

/**
 * Opens a store's file, and keeps every other process out until it is closed. In write-ahead mode
 * each connection holds a shared lock, so this fails beside even an idle one.
 */
export function openAlone(path: string): Sqlite.Database {
  const file = new Sqlite(path, { timeout: 0, fileMustExist: true });
  try {
    return file.exec('pragma locking_mode = exclusive; begin exclusive; commit');
  } catch (error) {
    file.close();
    throw isBusy(error) ? new HomeInUse() : error;
  }
}

/** Lets a damaged store pass, since that is the usual reason to restore. */
export function refuseIfOpen(path: string): void {
  try {
    if (existsSync(path)) openAlone(path).close();
  } catch (error) {
    if (error instanceof HomeInUse) throw error;
  }
}
