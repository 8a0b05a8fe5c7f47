import { FatalError, type Value } from '@millrace/values';
import { z } from 'zod';
import type { FileInfo, StageRequest, Staging, Storage, StorageCall } from '../storage.ts';
import {
  checkWasPublished,
  FileChangedError,
  HIDDEN_PREFIX,
  MissingFileError,
  mayReplace,
  StagingLostError,
} from '../storage-rules.ts';
import { chunksOfFile, chunksOfRemoteFile } from './chunks.ts';
import { downloadSpan } from './download.ts';
import { keyOfFile, keyOfFolder } from './paths.ts';
import { ServiceError } from './retry.ts';
import type { ListedFile, NewFile, Pending, RemoteFile, StorageService } from './service.ts';

const CLEAN_UP_MILLISECONDS = 10_000;

const stagedRemotely = z.object({
  key: z.string(),
  id: z.string(),
  /** Shows whether the connection still leads to where the upload is. */
  address: z.string(),
  identityAtStaging: z.string().nullable(),
  replaces: z.string().nullable().optional(),
  upload: z.unknown(),
});

type Staged = z.output<typeof stagedRemotely>;

/** The rules of `Storage` that are the same on every remote service. */
export class RemoteStorage<File extends RemoteFile, Upload extends Value> implements Storage {
  readonly #top: string;

  constructor(
    private readonly service: StorageService<File, Upload>,
    prefix: string,
  ) {
    this.#top = keyOfFolder(prefix);
  }

  addressOf(path: string): string {
    return this.service.addressOf(this.#keyOf(path));
  }

  async stat(path: string, { signal }: StorageCall): Promise<FileInfo | undefined> {
    const key = this.#keyOf(path);
    const file = await this.#doing('read', key, () => this.service.find(key, signal));
    return file && infoOf(path, file);
  }

  async *list(folder: string, { signal, recursive }: StorageCall & { recursive: boolean }) {
    const folderKey = this.#top + keyOfFolder(folder);
    const asSpelt = folder === '' || folder.endsWith('/') ? folder : `${folder}/`;
    try {
      for await (const file of this.service.list(folderKey, recursive, signal)) {
        const inside = file.key.slice(folderKey.length);
        // Consoles stand in for an empty folder with a key that ends in a slash.
        const isFile = !file.key.endsWith('/') && !`/${inside}`.includes(`/${HIDDEN_PREFIX}`);
        if (isFile) yield infoOf(asSpelt + inside, file);
      }
    } catch (error) {
      throw this.#explain(error, 'list', folderKey);
    }
  }

  async *read(path: string, call: StorageCall & { start?: number; version?: string }) {
    const { signal, start = 0, version } = call;
    const key = this.#keyOf(path);
    try {
      const file = await this.#require(key, 'read', signal);
      if (version !== undefined && version !== file.version) {
        throw new FileChangedError('read', this.service.addressOf(key));
      }
      yield* downloadSpan(this.service, file, { start, end: file.size }, signal);
    } catch (error) {
      throw this.#explain(error, 'read', key);
    }
  }

  async stage(request: StageRequest, { signal, checkFence }: StorageCall): Promise<Value> {
    const { id, contentType, replaces } = request;
    const key = this.#keyOf(request.path);
    return this.#doing('write', key, async () => {
      const source = await chunksOfFile(request.file);
      const staged = await this.#stage({ key, id, contentType, source, checkFence }, signal);
      return replaces === undefined ? staged : { ...staged, replaces };
    });
  }

  async publish(value: Value, { signal }: StorageCall): Promise<void> {
    const staged = stagedRemotely.parse(value);
    if (staged.address !== this.service.addressOf(staged.key)) {
      throw new FatalError(`Cannot write ${staged.address}: the connection now leads elsewhere.`);
    }
    await this.#doing('write', staged.key, () => this.#publish(staged, signal));
  }

  async discard({ path, id }: Staging, { signal, checkFence }: StorageCall): Promise<void> {
    const key = this.#keyOf(path);
    await this.#doing('clean up after', key, () =>
      this.service.discard({ key, id, checkFence }, signal),
    );
  }

  async remove(path: string, call: StorageCall & { version?: string }) {
    const { signal, version, checkFence } = call;
    const key = this.#keyOf(path);
    await this.#doing('remove', key, async () => {
      const file = await this.service.find(key, signal);
      // A successor may have written the same bytes again, which some services give one version.
      await checkFence?.();
      if (file && mayReplace(version, file.version)) await this.service.remove(file, signal);
    });
  }

  copy(from: string, to: string, { signal }: StorageCall): Promise<void> {
    return this.#transfer('copy', from, to, signal, (file, key) => this.#copy(file, key, signal));
  }

  move(from: string, to: string, { signal }: StorageCall): Promise<void> {
    return this.#transfer('move', from, to, signal, async (file, key) => {
      if (await this.service.move?.(file, key, signal)) return;
      await this.#copy(file, key, signal);
      await this.service.remove(file, signal);
    });
  }

  async #stage(file: NewFile, signal: AbortSignal) {
    const { key, id } = file;
    const identityAtStaging = identityOf(await this.service.find(key, signal)) ?? null;
    const upload = await this.service.upload(file, signal);
    return { key, id, address: this.service.addressOf(key), identityAtStaging, upload };
  }

  async #publish(staged: Staged, signal: AbortSignal): Promise<void> {
    const { key, id, replaces } = staged;
    const pending = { key, id, upload: this.service.uploadSchema.parse(staged.upload) };
    const current = await this.service.find(key, signal);
    // Checked here too, since not every service holds a write to its condition.
    const outcome = mayReplace(replaces, current?.version)
      ? await this.service.commit(
          pending,
          { current, isConditional: replaces !== undefined },
          signal,
        )
      : undefined;
    if (outcome !== 'published') {
      await this.#checkEarlierTry(staged, pending, outcome === 'conflict', signal);
    }
    await this.service.afterPublish?.(pending, signal);
  }

  /** Throws unless the file was published by a try whose reply, or whose process, was lost. */
  async #checkEarlierTry(
    { address, key, identityAtStaging }: Staged,
    pending: Pending<Upload>,
    wasRefused: boolean,
    signal: AbortSignal,
  ): Promise<void> {
    const fate = await this.service.fateOf(pending, signal);
    if (fate === 'published') return;
    if (fate === 'waiting' || wasRefused) throw new FileChangedError('write', address);
    if (fate === 'lost') throw new StagingLostError(address);
    checkWasPublished(address, identityAtStaging, identityOf(await this.service.find(key, signal)));
  }

  async #transfer(
    action: string,
    from: string,
    to: string,
    signal: AbortSignal,
    work: (file: File, toKey: string) => Promise<void>,
  ): Promise<void> {
    const toKey = this.#keyOf(to);
    await this.#doing(`${action} ${this.addressOf(from)} to`, toKey, async () => {
      const file = await this.#require(this.#keyOf(from), action, signal);
      // Moving a file onto itself would end by removing it.
      if (this.addressOf(from) !== this.addressOf(to)) await work(file, toKey);
    });
  }

  async #copy(file: File, key: string, signal: AbortSignal): Promise<void> {
    const { service } = this;
    if (await service.copy?.(file, key, signal)) return;
    const source = chunksOfRemoteFile(service, file, signal);
    const staging = { key, id: crypto.randomUUID() };
    const contentType = file.contentType ?? 'application/octet-stream';
    try {
      await this.#publish(await this.#stage({ ...staging, contentType, source }, signal), signal);
    } catch (error) {
      // Nobody else knows this id, so the clean-up gets time of its own even after a cancel.
      await service.discard(staging, AbortSignal.timeout(CLEAN_UP_MILLISECONDS)).catch(() => {});
      throw error;
    }
  }

  async #require(key: string, action: string, signal: AbortSignal): Promise<File> {
    const file = await this.service.find(key, signal);
    if (!file) throw new MissingFileError(action, this.service.addressOf(key));
    return file;
  }

  #keyOf(path: string): string {
    return this.#top + keyOfFile(path);
  }

  async #doing<T>(action: string, key: string, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      throw this.#explain(error, action, key);
    }
  }

  #explain(error: unknown, action: string, key: string): unknown {
    if (!(error instanceof ServiceError)) return error;
    return new FatalError(`Cannot ${action} ${this.service.addressOf(key)}: ${error.message}`);
  }
}

function infoOf(path: string, { size, modifiedAt, version }: ListedFile): FileInfo {
  return { path, size, modifiedAt: new Date(modifiedAt).toISOString(), version };
}

function identityOf(file: RemoteFile | undefined): string | undefined {
  return file?.identity ?? file?.version;
}
