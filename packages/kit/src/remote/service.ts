import type { Value } from '@millrace/values';
import type { z } from 'zod';
import type { Fenced } from '../fence.ts';
import type { ChunkSource } from './chunks.ts';
import type { Retrier } from './retry.ts';

export interface ListedFile {
  /** From the top of the service, with the connection's prefix and no leading `/`. */
  key: string;
  size: number;
  modifiedAt: string;
  version: string;
}

export interface RemoteFile extends ListedFile {
  contentType?: string | undefined;
  /** Differs after every write, where `version` stays the same for the same bytes. */
  identity?: string;
}

export interface RemoteStaging extends Fenced {
  key: string;
  id: string;
}

export interface NewFile extends RemoteStaging {
  contentType: string;
  source: ChunkSource;
}

export interface Pending<Upload> extends RemoteStaging {
  upload: Upload;
}

export interface CommitTarget<File> {
  /** What is in place now. */
  current: File | undefined;
  /** Nothing else may be replaced. */
  isConditional: boolean;
}

/** The service's answer to a publish: it took, the target had changed, or no such upload is left. */
export type CommitOutcome = 'published' | 'conflict' | 'gone';

/** What became of an upload. `gone` is for when the service cannot tell `published` from `lost`. */
export type Fate = 'waiting' | 'published' | 'lost' | 'gone';

/**
 * What is particular to one storage service; `RemoteStorage` does the rest. Methods retry their
 * own requests, but for `download`, and fail with a `ServiceError`.
 */
export interface StorageService<File extends RemoteFile, Upload extends Value> {
  readonly retrier: Retrier;
  readonly uploadSchema: z.ZodType<Upload>;
  addressOf(key: string): string;
  find(key: string, signal: AbortSignal): Promise<File | undefined>;
  /** `folder` is empty or ends in `/`, and every key given begins with it. */
  list(folder: string, recursive: boolean, signal: AbortSignal): AsyncIterable<ListedFile>;
  /** One attempt at exactly this version, or nothing if it is gone. `range` is an HTTP one. */
  download(
    file: File,
    range: string | undefined,
    signal: AbortSignal,
  ): Promise<AsyncIterable<Uint8Array> | undefined>;
  upload(file: NewFile, signal: AbortSignal): Promise<Upload>;
  commit(
    pending: Pending<Upload>,
    target: CommitTarget<File>,
    signal: AbortSignal,
  ): Promise<CommitOutcome>;
  fateOf(pending: Pending<Upload>, signal: AbortSignal): Promise<Fate>;
  /** For a service whose commit does not always use up the upload. It may be repeated. */
  afterPublish?(pending: Pending<Upload>, signal: AbortSignal): Promise<void>;
  discard(staging: RemoteStaging, signal: AbortSignal): Promise<void>;
  /** Leaves a newer version alone, where the service can. */
  remove(file: File, signal: AbortSignal): Promise<void>;
  /** Within the service. False if it cannot do so for these two; the bytes then come by here. */
  copy?(file: File, to: string, signal: AbortSignal): Promise<boolean>;
  /** Likewise. After false, the file is copied and removed. */
  move?(file: File, to: string, signal: AbortSignal): Promise<boolean>;
}
