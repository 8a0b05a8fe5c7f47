/*
 * SQLite's errors are told by their codes. The addon makes them with the class of whichever copy of
 * better-sqlite3 was loaded first, and that may be a plugin's.
 */
import { codeOf } from '@millrace/kit';

const REASON_BY_CODE: readonly [start: string, reason: string][] = [
  ['SQLITE_FULL', 'the disk is full'],
  // A quota or a limit on file sizes also comes as this.
  ['SQLITE_IOERR', 'the disk is full, over a limit or faulty'],
  ['SQLITE_READONLY', 'its files are read-only'],
  ['SQLITE_CANTOPEN', 'its files cannot be opened'],
];

export function isBusy(error: unknown): boolean {
  return codeOf(error).startsWith('SQLITE_BUSY');
}

/** What is wrong with the disk, if that is why SQLite failed. Its own words name no file or cause. */
export function diskTroubleOf(error: unknown): string | undefined {
  const code = codeOf(error);
  const [, reason] = REASON_BY_CODE.find(([start]) => code.startsWith(start)) ?? [];
  return reason && `${reason} (${code}).`;
}

/** Rewords the error in place, since Kysely marks the very object that ended a transaction. */
export function explainedForStore(error: unknown, home: string): unknown {
  const trouble = diskTroubleOf(error);
  if (trouble && error instanceof Error) {
    error.message = `Cannot write to the store in ${home}: ${trouble}`;
  }
  return error;
}
