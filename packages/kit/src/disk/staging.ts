import {
  type BigIntStats,
  chmodSync,
  chownSync,
  constants,
  lstatSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { copyFile, link, rename, unlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { FatalError } from '@millrace/values';
import { z } from 'zod';
import type { Staging } from '../storage.ts';
import { checkWasPublished, FileChangedError, mayReplace, stagedName } from '../storage-rules.ts';
import { identityOf, makeFolder, statsOf, syncFile, syncFolder, versionOf } from './entries.ts';
import { attempt, ignoring, ignoringAbsence } from './errors.ts';

export const stagedOnDisk = z.object({
  /** As the caller spelt it, for errors. */
  path: z.string(),
  target: z.string(),
  hidden: z.string(),
  identityAtStaging: z.string().nullable(),
  stamp: z.string().optional(),
  replaces: z.string().nullable().optional(),
});

export type StagedOnDisk = z.output<typeof stagedOnDisk>;

type Transfer = (source: string, hidden: string) => Promise<void>;

export const byCopy: Transfer = (source, hidden) =>
  copyFile(source, hidden, constants.COPYFILE_FICLONE);

export const byLinkOrCopy: Transfer = async (source, hidden) => {
  const stats = lstatSync(source);
  // A file that has another name already would tie two outputs together.
  if (!stats.isFile() || stats.nlink > 1) return byCopy(source, hidden);
  // File systems refuse a link in many ways. If the cause is a real one, the copy meets it too.
  await link(source, hidden).catch(() => byCopy(source, hidden));
};

export async function stageBeside(
  target: string,
  staging: Staging,
  source: string,
  transfer: Transfer,
): Promise<StagedOnDisk> {
  const existing = await prepareTarget(target, staging.path);
  const hidden = hiddenBeside(target, staging);
  try {
    const access = existing ?? accessOfNewFile(hidden);
    await transfer(source, hidden);
    giveAccess(hidden, access);
    await syncFile(hidden);
    await syncFolder(dirname(hidden));
  } catch (error) {
    // Half a copy would keep a full disk full. The first error is the one to tell.
    await unlink(hidden).catch(() => {});
    throw error;
  }
  const identityAtStaging = existing ? identityOf(existing) : null;
  const stamp = stampOf(statSync(hidden, { bigint: true }));
  return { path: staging.path, target, hidden, identityAtStaging, stamp };
}

export async function publishOnDisk(staged: StagedOnDisk, isFromElsewhere = false): Promise<void> {
  const { path, target, identityAtStaging, stamp } = staged;
  if (!(await renameIfWaiting(staged))) {
    const current = replaceableAt(target, path);
    // A file that merely differs from the one at staging may be on another disk altogether.
    if (isFromElsewhere && (!current || stampOf(current) !== stamp)) {
      throw new FatalError(
        `Cannot write ${path}: it was staged on another machine, on a disk that this one does not share. Run the flow there.`,
      );
    }
    checkWasPublished(path, identityAtStaging, current && identityOf(current));
  }
  await syncFolder(dirname(target));
}

/** False if the hidden file is gone, which another process may bring about at any moment. */
async function renameIfWaiting({ path, target, hidden, replaces }: StagedOnDisk): Promise<boolean> {
  const current = replaceableAt(target, path);
  if (!statsOf(hidden)) return false;
  if (!mayReplace(replaces, current && versionOf(current)))
    throw new FileChangedError('write', path);
  try {
    if (current) giveAccess(hidden, current);
    await rename(hidden, target);
    return true;
  } catch (error) {
    ignoringAbsence(error);
    return false;
  }
}

/** Outlasts a rename, and is the same on each machine that mounts the disk. */
function stampOf({ size, mtimeNs }: BigIntStats): string {
  return `${size}-${mtimeNs}`;
}

export async function discardBeside(target: string, staging: Staging): Promise<void> {
  const hidden = hiddenBeside(target, staging);
  // A read-only disk refuses even to remove what is not there.
  if (statsOf(hidden)) await unlink(hidden).catch(ignoringAbsence);
}

/** Makes the target's folder, and gives the file that is to be replaced, if there is one. */
export async function prepareTarget(
  target: string,
  path: string,
): Promise<BigIntStats | undefined> {
  const existing = replaceableAt(target, path);
  if (!existing) await makeFolder(dirname(target));
  return existing;
}

function replaceableAt(target: string, path: string): BigIntStats | undefined {
  const stats = statSync(target, { bigint: true, throwIfNoEntry: false });
  if (/[/\\]$/.test(path) || stats?.isDirectory()) {
    throw new FatalError(`Cannot write ${path}: it is a folder, not a file.`);
  }
  if (stats && !stats.isFile()) {
    throw new FatalError(`Cannot write ${path}: it is a device or a pipe, not a file.`);
  }
  return stats;
}

function hiddenBeside(target: string, staging: Staging): string {
  return join(dirname(target), stagedName(staging));
}

/** The umask and the folder decide a new file's mode and group, so one is made to find out. */
function accessOfNewFile(file: string): BigIntStats {
  writeFileSync(file, '');
  const stats = statSync(file, { bigint: true });
  unlinkSync(file);
  return stats;
}

function giveAccess(file: string, { uid, gid, mode }: BigIntStats): void {
  // Owners are beyond most users, groups beyond some, and some file systems have neither.
  const unlessRefused = ignoring('EPERM', 'EINVAL', 'ENOTSUP', 'ENOSYS');
  attempt(() => chownSync(file, -1, Number(gid)), unlessRefused);
  attempt(() => chownSync(file, Number(uid), -1), unlessRefused);
  attempt(() => chmodSync(file, Number(mode) & 0o777), unlessRefused);
}
