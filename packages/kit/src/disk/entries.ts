/* A call that touches only a file's facts is synchronous: a trip to the thread pool costs far more. */
import {
  type BigIntStats,
  closeSync,
  fsync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { FileInfo } from '../storage.ts';
import { attempt, ignoring, ignoringAbsence } from './errors.ts';

const flush = promisify(fsync);

export function statsOf(file: string): BigIntStats | undefined {
  return attempt(() => statSync(file, { bigint: true, throwIfNoEntry: false }), ignoringAbsence);
}

export function versionOf({ ino, size, mtimeNs }: BigIntStats): string {
  return `${ino}-${size}-${mtimeNs}`;
}

/** Outlasts an edit in place, but not a rename over the file. Inode numbers alone get reused. */
export function identityOf({ ino, birthtimeNs }: BigIntStats): string {
  return `${ino}-${birthtimeNs}`;
}

export function infoOf(path: string, stats: BigIntStats): FileInfo {
  const modifiedAt = stats.mtime.toISOString();
  return { path, size: Number(stats.size), modifiedAt, version: versionOf(stats) };
}

/** Where a write to this absolute path lands. The file and its folders need not exist yet. */
export function landingPlace(file: string): string {
  // Asked first, as the errors for a file that is not there take long to make.
  const isThere = attempt(() => lstatSync(file, { throwIfNoEntry: false }), ignoringAbsence);
  const real = isThere && attempt(() => realpathSync.native(file), ignoringAbsence);
  if (real) return real;
  if (dirname(file) === file) return file;
  const folder = landingPlace(dirname(file));
  if (!isThere) return join(folder, basename(file));
  try {
    return landingPlace(resolve(folder, readlinkSync(file)));
  } catch (error) {
    ignoring('ENOENT', 'ENOTDIR', 'EINVAL')(error);
    return join(folder, basename(file));
  }
}

export async function makeFolder(folder: string): Promise<void> {
  if (statsOf(folder)?.isDirectory()) return;
  const firstMade = await mkdir(folder, { recursive: true });
  if (firstMade === undefined) return;
  for (let made = folder; made.length >= firstMade.length; made = dirname(made)) {
    await syncFolder(dirname(made));
  }
}

/** Until its folder is synced, a power cut can undo a new name. Not every system offers it. */
export async function syncFolder(folder: string): Promise<void> {
  await sync(folder, 'r').catch(ignoring('EPERM', 'EACCES', 'EISDIR', 'EINVAL', 'ENOTSUP'));
}

export function syncFile(file: string): Promise<void> {
  // Windows flushes only what is open for writing.
  return sync(file, process.platform === 'win32' ? 'r+' : 'r');
}

async function sync(path: string, flags: string): Promise<void> {
  const handle = openSync(path, flags);
  try {
    await flush(handle);
  } finally {
    closeSync(handle);
  }
}
