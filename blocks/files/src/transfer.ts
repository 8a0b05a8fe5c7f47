import { rm } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { Spool } from '@millrace/formats';
import {
  type BlockContext,
  DataError,
  type FileInfo,
  MissingFileError,
  type Scope,
  type Storage,
  send,
  type Transform,
  type Value,
  z,
} from '@millrace/kit';
import { digestOf } from './digest.ts';
import { renderPath } from './file-path.ts';
import { contentTypeOf } from './format-settings.ts';
import { oneFileSetting } from './one-file.ts';
import { stageFiles } from './staging.ts';
import { connectionSetting, placeName, storageOf } from './storage.ts';

export const transferSettings = z.strictObject({
  path: oneFileSetting.describe('The file to start from.'),
  connection: connectionSetting,
  to: oneFileSetting.describe('Its new path; or a folder, ending in `/`, where it keeps its name.'),
  toConnection: z
    .string()
    .min(1)
    .nullable()
    .optional()
    .describe('The connection that `to` is on, or null for the local disk. By default, the same.')
    .meta({
      advanced: true,
      editor: 'connection',
      gives: 'storage',
      placeholder: 'The same connection',
      labels: { null: 'The local disk' },
    }),
  overwrite: z
    .boolean()
    .default(false)
    .describe('Replace a file with other content at `to`, rather than fail the record.'),
  allowMissing: z
    .boolean()
    .default(false)
    .describe('Pass the record on, rather than fail it, when there is no file at `path`.')
    .meta({ advanced: true }),
});

type TransferSettings = z.output<typeof transferSettings>;

function targetConnection({ connection, toConnection }: TransferSettings): string | undefined {
  return toConnection === undefined ? connection : (toConnection ?? undefined);
}

export function describeTransfer(settings: TransferSettings): string {
  const { path, connection, to } = settings;
  return `${placeName(path.source, connection)} to ${placeName(to.source, targetConnection(settings))}`;
}

/** Copies or moves one file for each record, within a storage or between two. */
export class Transfer implements Transform {
  private constructor(
    private readonly action: 'copy' | 'move',
    private readonly settings: TransferSettings,
    private readonly context: BlockContext,
    private readonly source: Storage,
    private readonly target: Storage,
  ) {}

  static async start(action: 'copy' | 'move', settings: TransferSettings, context: BlockContext) {
    const source = await storageOf(settings.connection, context);
    const target = await storageOf(targetConnection(settings), context);
    return new Transfer(action, settings, context, source, target);
  }

  async each(record: Value, scope: Scope) {
    const { action, settings, context, source } = this;
    const from = await renderPath(settings.path, record, scope);
    const written = await renderPath(settings.to, record, scope);
    const to = written.endsWith('/') ? written + posix.basename(from) : written;

    const file = await source.stat(from, context);
    if (!file && !settings.allowMissing) throw new MissingFileError(action, from);
    if (!file) context.count('missing');
    else if (!(await this.#isItself(file, to))) await this.#transfer(file, to);
    return send(record);
  }

  /** Two servers may each have a bucket of one name, so an address alone does not show it. */
  async #isItself({ path, version }: FileInfo, to: string): Promise<boolean> {
    const { source, target } = this;
    if (source.addressOf(path) !== target.addressOf(to)) return false;
    return (await target.stat(to, this.#call))?.version === version;
  }

  async #transfer(file: FileInfo, to: string): Promise<void> {
    const { action, settings, context, source } = this;
    const isThere = !settings.overwrite && (await this.#isThereAlready(file, to));
    if (!isThere && targetConnection(settings) === settings.connection) {
      return source[action](file.path, to, context);
    }
    if (!isThere) await this.#carryAcross(file, to);
    // A file that has changed since it was read is not the one that was copied.
    if (action === 'move') await source.remove(file.path, { ...this.#call, version: file.version });
  }

  /** The same content is no conflict, so a repeat after a crash goes through. */
  async #isThereAlready(file: FileInfo, to: string): Promise<boolean> {
    const { source, target } = this;
    const existing = await target.stat(to, this.#call);
    if (!existing) return false;
    const isSame =
      existing.size === file.size &&
      (await digestOf(existing, target, this.#call)) === (await digestOf(file, source, this.#call));
    if (isSame) return true;
    throw new DataError(
      `Cannot ${this.action} ${file.path}: another file is at ${to}. "overwrite" permits that.`,
    );
  }

  async #carryAcross({ path, version }: FileInfo, to: string): Promise<void> {
    const { settings, context, source, target } = this;
    const spool = new Spool(join(await context.scratchFolder(), crypto.randomUUID()));
    try {
      await spool.fillFrom(source.read(path, { ...this.#call, version }));
      const request = {
        path: to,
        file: spool.file,
        contentType: contentTypeOf(to),
        ...(!settings.overwrite && { replaces: null }),
      };
      const { staged, markPublished } = await stageFiles(
        targetConnection(settings),
        target,
        [request],
        context,
      );
      await context.checkFence?.();
      for (const file of staged) await target.publish(file, this.#call);
      markPublished?.();
    } finally {
      await rm(spool.file, { force: true });
    }
  }

  get #call() {
    return { signal: this.context.signal };
  }
}
