import {
  type ConnectionContext,
  FatalError,
  FileChangedError,
  StagingLostError,
  type Storage,
  stagedName,
  z,
} from '@millrace/kit';
import {
  type CommitOutcome,
  type CommitTarget,
  chunksOfRemoteFile,
  type Fate,
  type NewFile,
  type Pending,
  type RemoteFile,
  type RemoteStaging,
  RemoteStorage,
  type StorageService,
  unless,
} from '@millrace/kit/remote';
import { GoogleApi, isNotFound } from '../google-api.ts';
import { uploadResumably } from '../resumable-upload.ts';
import { DRIVE_SCOPE, type DriveSettings } from './connection.ts';
import { type DriveItem, DriveItems, isFolder } from './items.ts';
import { DriveTree, splitKey } from './tree.ts';

const DRIVE = {
  origin: 'https://www.googleapis.com',
  scope: DRIVE_SCOPE,
};

const ALL_DRIVES = { supportsAllDrives: 'true' };

interface DriveFile extends RemoteFile {
  item: DriveItem;
}

const hiddenFile = z.object({ id: z.string() });

type HiddenFile = z.output<typeof hiddenFile>;

export function openDrive(settings: DriveSettings, context: ConnectionContext): Storage {
  const api = new GoogleApi(settings, DRIVE, context);
  return new RemoteStorage(new DriveService(api, settings.folderId), settings.prefix);
}

/**
 * Stages a hidden file beside its target, and renames it if the name is free. Otherwise its bytes
 * become a new revision of the file in place, which so keeps its id, links and sharing. That
 * revision comes with a receipt, a private property, which stops a repeat until the hidden file
 * is gone.
 */
class DriveService implements StorageService<DriveFile, HiddenFile> {
  readonly uploadSchema = hiddenFile;
  readonly #items: DriveItems;
  readonly #tree: DriveTree;

  constructor(
    private readonly api: GoogleApi,
    rootId: string,
  ) {
    this.#items = new DriveItems(api);
    this.#tree = new DriveTree(this.#items, rootId);
  }

  get retrier() {
    return this.api.retrier;
  }

  addressOf(key: string): string {
    return `gdrive://${this.#tree.rootId}/${key}`;
  }

  async find(key: string, signal: AbortSignal): Promise<DriveFile | undefined> {
    const item = await this.#tree.fileAt(key, signal);
    return item && fileOf(key, item);
  }

  async *list(folder: string, recursive: boolean, signal: AbortSignal) {
    const id = await this.#tree.folderAt(folder, signal);
    const waiting = id === undefined ? [] : [{ id, key: folder }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      for await (const item of this.#items.inside(next.id, signal)) {
        const key = next.key + item.name;
        if (!isFolder(item)) yield fileOf(key, item);
        else if (recursive) waiting.push({ id: item.id, key: `${key}/` });
      }
    }
  }

  async download(file: DriveFile, range: string | undefined, signal: AbortSignal) {
    const url = this.api.url(`/drive/v3/files/${file.item.id}`, { alt: 'media', ...ALL_DRIVES });
    const body = await this.api
      .download({ method: 'GET', url }, range, signal)
      .catch(unless((error) => isNotFound(error) || error.status === 416));
    // A download takes no condition. If the version holds once it has begun, it is of that one.
    let isWanted = false;
    try {
      isWanted = await this.#isUnchanged(file, signal);
      return isWanted ? body : undefined;
    } finally {
      if (!isWanted) body?.destroy();
    }
  }

  async upload(file: NewFile, signal: AbortSignal): Promise<HiddenFile> {
    const { contentType, source } = file;
    const folderId = await this.#tree.makeFolder(splitKey(file.key).folder, signal);
    const metadata = { name: stagedName(file), parents: [folderId] };
    const request = { path: '/upload/drive/v3/files', query: ALL_DRIVES, contentType, source };
    const reply = await uploadResumably(this.api, { method: 'POST', metadata, ...request }, signal);
    return reply.json(hiddenFile);
  }

  async commit(
    pending: Pending<HiddenFile>,
    { current, isConditional }: CommitTarget<DriveFile>,
    signal: AbortSignal,
  ): Promise<CommitOutcome> {
    if (hasReceipt(current, pending)) return 'published';
    const hidden = await this.#hiddenFileOf(pending, signal);
    if (!hidden) return 'gone';
    if (!current) {
      const requestBody = { name: splitKey(pending.key).name };
      await this.#items.update({ fileId: hidden.id, requestBody }, signal);
      return 'published';
    }

    const revision = {
      path: `/upload/drive/v3/files/${current.item.id}`,
      query: ALL_DRIVES,
      metadata: { appProperties: { [hidden.id]: 'published' } },
      contentType: hidden.mimeType,
      source: chunksOfRemoteFile(this, fileOf(pending.key, hidden), signal),
      // Drive has no conditional write, so the version is compared as late as can be.
      beforeLastChunk: async () => {
        if (await this.#isUsedUp(pending, signal))
          throw new StagingLostError(this.addressOf(pending.key));
        if (isConditional && !(await this.#isUnchanged(current, signal))) {
          throw new FileChangedError('write', this.addressOf(pending.key));
        }
      },
    };
    try {
      await uploadResumably(this.api, { method: 'PATCH', ...revision }, signal);
      return 'published';
    } catch (error) {
      if (error instanceof FatalError && (await this.#isUsedUp(pending, signal))) return 'gone';
      throw error;
    }
  }

  /** Another process may publish the same hidden file meanwhile, and then a newer one. */
  async #isUsedUp(pending: Pending<HiddenFile>, signal: AbortSignal): Promise<boolean> {
    return (await this.fateOf(pending, signal)) !== 'waiting';
  }

  async fateOf(pending: Pending<HiddenFile>, signal: AbortSignal): Promise<Fate> {
    const current = await this.find(pending.key, signal);
    if (current?.item.id === pending.upload.id || hasReceipt(current, pending)) return 'published';
    return (await this.#hiddenFileOf(pending, signal)) ? 'waiting' : 'gone';
  }

  async afterPublish(pending: Pending<HiddenFile>, signal: AbortSignal): Promise<void> {
    const current = await this.find(pending.key, signal);
    if (!current || !hasReceipt(current, pending)) return;
    await this.#items.erase(pending.upload.id, signal);
    await this.#items.dropProperty(current.item.id, pending.upload.id, signal);
  }

  async discard(staging: RemoteStaging, signal: AbortSignal): Promise<void> {
    const hidden = await this.#tree.fileAt(
      splitKey(staging.key).folder + stagedName(staging),
      signal,
    );
    if (hidden) await this.#items.erase(hidden.id, signal);
  }

  remove(file: DriveFile, signal: AbortSignal): Promise<void> {
    return this.#items.trash(file.item.id, signal);
  }

  async move({ key, item }: DriveFile, to: string, signal: AbortSignal): Promise<boolean> {
    if (await this.find(to, signal)) return false;
    const { folder, name } = splitKey(to);
    const newParents =
      folder === splitKey(key).folder
        ? {}
        : {
            addParents: await this.#tree.makeFolder(folder, signal),
            removeParents: item.parents.join(','),
          };
    await this.#items.update({ fileId: item.id, requestBody: { name }, ...newParents }, signal);
    return true;
  }

  async #hiddenFileOf(pending: Pending<HiddenFile>, signal: AbortSignal) {
    const item = await this.#items.get(pending.upload.id, signal);
    return item?.name === stagedName(pending) ? item : undefined;
  }

  async #isUnchanged(file: DriveFile, signal: AbortSignal): Promise<boolean> {
    const item = await this.#items.get(file.item.id, signal);
    return item !== undefined && versionOf(item) === file.version;
  }
}

function hasReceipt(file: DriveFile | undefined, { upload }: Pending<HiddenFile>): boolean {
  return file !== undefined && Object.hasOwn(file.item.appProperties, upload.id);
}

function versionOf({ id, headRevisionId }: DriveItem): string {
  return `${id}.${headRevisionId}`;
}

function fileOf(key: string, item: DriveItem): DriveFile {
  const { size, modifiedTime: modifiedAt, mimeType: contentType } = item;
  const version = versionOf(item);
  // The same bytes again may not count as a new revision.
  return {
    key,
    size,
    modifiedAt,
    version,
    identity: `${version} ${modifiedAt}`,
    contentType,
    item,
  };
}
