import type { Value } from '@millrace/values';
import type { Services } from './context.ts';

export interface FileInfo {
  /** With `/` between its parts, and in the form that the other methods take. */
  path: string;
  size: number;
  modifiedAt: string;
  /** Changes whenever the content does: an ETag, a generation, a revision. */
  version: string;
}

export interface StorageCall extends Pick<Services, 'checkFence' | 'isFromElsewhere'> {
  signal: AbortSignal;
}

export interface Staging {
  /** Where the file is to appear. */
  path: string;
  /** Chosen by the caller and never used again: letters, digits and `-`. */
  id: string;
}

export interface StageRequest extends Staging {
  /** A finished file on local disk. It is left as it is, and is not changed afterwards. */
  file: string;
  contentType: string;
  /**
   * The version that the new file was made from, or `null` if it must be a new one. `publish`
   * refuses to replace anything else. Absent, it replaces whatever is there.
   */
  replaces?: string | null;
}

/**
 * A place that keeps files. Every file block and format works through this, so a service needs
 * nothing more. Methods retry what is safe to retry, and throw errors that name the file and the
 * cause. Folders are made as needed. Staged files never show in `list`.
 */
export interface Storage {
  /** A full address such as `s3://bucket/a.csv`, the same by whichever connection it is reached. */
  addressOf(path: string): string;
  /** Gives nothing if there is no such file. */
  stat(path: string, call: StorageCall): Promise<FileInfo | undefined>;
  /** The files in a folder, in any order; none if there is no such folder. `''` is the top. */
  list(folder: string, call: StorageCall & { recursive: boolean }): AsyncIterable<FileInfo>;
  /** With `version`, it fails rather than give the bytes of another. `start` is a byte offset. */
  read(
    path: string,
    call: StorageCall & { start?: number; version?: string },
  ): AsyncIterable<Uint8Array>;
  /** Uploads out of sight, and gives all that `publish` needs as JSON with no secret in it. */
  stage(request: StageRequest, call: StorageCall): Promise<Value>;
  /**
   * Makes a staged file appear, whole. It may be called again, by another process, after it was
   * cut off at any point: the repeat succeeds, and never puts this file over a later one.
   * Two errors are final: `FileChangedError` for `replaces`, and `StagingLostError`.
   */
  publish(staged: Value, call: StorageCall): Promise<void>;
  /**
   * Removes what `stage` left, however far it got, even nowhere. Never a published file. On S3 it
   * ends every unfinished upload to the path, so no other staging of that path may be waiting,
   * but for a successor's, which `checkFence` protects.
   */
  discard(staging: Staging, call: StorageCall): Promise<void>;
  /** Does nothing if the file is missing, or has another version than the one given. */
  remove(path: string, call: StorageCall & { version?: string }): Promise<void>;
  /** Both replace what is at `to`. */
  copy(from: string, to: string, call: StorageCall): Promise<void>;
  move(from: string, to: string, call: StorageCall): Promise<void>;
}
