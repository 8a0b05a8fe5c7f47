import { FatalError } from '@millrace/values';

const REASONS: Readonly<Record<string, string>> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  EROFS: 'the disk is read-only',
  ENOENT: 'a file or folder is missing',
  ENOTDIR: 'a part of the path is a file, not a folder',
  EISDIR: 'it is a folder',
  ELOOP: 'its symbolic links form a loop',
  ENAMETOOLONG: 'the name is too long',
  EMFILE: 'too many files are open',
  EBUSY: 'another program is using it',
  EIO: 'the disk reported a fault',
};

export function systemCodeOf(error: unknown): string | undefined {
  if (!(error instanceof Error && 'syscall' in error && 'code' in error)) return undefined;
  return String(error.code);
}

/** Folders are made with `recursive`, which minds only what exists and is no folder. */
function isFileInFoldersPlace(error: unknown): boolean {
  const isFromMkdir = error instanceof Error && 'syscall' in error && error.syscall === 'mkdir';
  return isFromMkdir && systemCodeOf(error) === 'EEXIST';
}

/** Words an error of the operating system for a person. Any other is given back as it is. */
export function explainDiskError(error: unknown, action: string, path: string): unknown {
  const code = systemCodeOf(error);
  if (code === undefined) return error;
  const reason = REASONS[isFileInFoldersPlace(error) ? 'ENOTDIR' : code] ?? 'the system refused';
  return new FatalError(`Cannot ${action} ${path}: ${reason} (${code}).`, { cause: error });
}

export async function onDisk<T>(
  action: string,
  path: string,
  work: () => T | Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw explainDiskError(error, action, path);
  }
}

/** For `catch`: gives `undefined` for these codes, and throws any other error again. */
export function ignoring(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!codes.includes(systemCodeOf(error) ?? '')) throw error;
    return undefined;
  };
}

/** What `catch` is to a promise. */
export function attempt<T>(work: () => T, onError: (error: unknown) => undefined): T | undefined {
  try {
    return work();
  } catch (error) {
    return onError(error);
  }
}

export const ignoringAbsence = ignoring('ENOENT', 'ENOTDIR');
