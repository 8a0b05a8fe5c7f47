import { lstatSync } from 'node:fs';
import { rename, unlink } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { Value } from '@millrace/values';
import { type Confinement, confine, trespassOf } from './disk/confinement.ts';
import { infoOf, landingPlace, statsOf, syncFolder, versionOf } from './disk/entries.ts';
import { explainDiskError, ignoringAbsence, onDisk, systemCodeOf } from './disk/errors.ts';
import { listOnDisk, readFromDisk } from './disk/reading.ts';
import {
  byCopy,
  byLinkOrCopy,
  discardBeside,
  prepareTarget,
  publishOnDisk,
  stageBeside,
  stagedOnDisk,
} from './disk/staging.ts';
import { standIns } from './stand-ins.ts';
import type { StageRequest, Staging, Storage, StorageCall } from './storage.ts';
import { MissingFileError } from './storage-rules.ts';

/** This machine's files. A path is absolute, or relative to `directory`. */
export function localDisk(directory: string, confinement?: Confinement): Storage {
  const disk = new LocalDisk(resolve(directory), confinement);
  return standIns.disk?.(disk) ?? disk;
}

class LocalDisk implements Storage {
  constructor(
    private readonly directory: string,
    private readonly confinement: Confinement | undefined,
  ) {}

  addressOf(path: string): string {
    try {
      return landingPlace(this.#locate(path));
    } catch (error) {
      throw explainDiskError(error, 'reach', path);
    }
  }

  async stat(path: string) {
    const stats = await onDisk('read', path, () => statsOf(this.#locate(path)));
    return stats && !stats.isDirectory() ? infoOf(path, stats) : undefined;
  }

  async *list(folder: string, call: StorageCall & { recursive: boolean }) {
    const prefix = folder === '' || folder.endsWith('/') ? folder : `${folder}/`;
    const { confinement } = this;
    const shows = (file: string) => !confinement || !trespassOf(file, confinement);
    yield* listOnDisk(this.#locate(folder), prefix, { ...call, shows });
  }

  async *read(path: string, call: StorageCall & { start?: number; version?: string }) {
    yield* readFromDisk(this.#locate(path), path, call);
  }

  stage(request: StageRequest, { signal }: StorageCall): Promise<Value> {
    const { path, file, replaces } = request;
    return onDisk('write', path, async () => {
      signal.throwIfAborted();
      const staged = await stageBeside(this.addressOf(path), request, file, byLinkOrCopy);
      return replaces === undefined ? staged : { ...staged, replaces };
    });
  }

  async publish(value: Value, { isFromElsewhere }: StorageCall): Promise<void> {
    const staged = stagedOnDisk.parse(value);
    if (isFromElsewhere) {
      staged.target = this.addressOf(staged.path);
      staged.hidden = join(dirname(staged.target), basename(staged.hidden));
    }
    if (this.confinement) confine(staged.target, staged.path, this.confinement);
    await onDisk('write', staged.path, () => publishOnDisk(staged, isFromElsewhere));
  }

  discard(staging: Staging): Promise<void> {
    const { path } = staging;
    return onDisk('clean up after', path, () => discardBeside(this.addressOf(path), staging));
  }

  remove(path: string, { version }: StorageCall & { version?: string }): Promise<void> {
    return onDisk('remove', path, async () => {
      const file = this.#locate(path);
      const stats = statsOf(file);
      if (!stats || stats.isDirectory()) return;
      if (version !== undefined && version !== versionOf(stats)) return;
      await unlink(file).catch(ignoringAbsence);
      await syncFolder(dirname(file));
    });
  }

  copy(from: string, to: string): Promise<void> {
    return onDisk(`copy ${from} to`, to, async () => {
      if (!(await this.stat(from))) throw new MissingFileError('copy', from);
      const [source, target] = [this.addressOf(from), this.addressOf(to)];
      if (source === target) return;
      const staging = { path: to, id: crypto.randomUUID() };
      try {
        await publishOnDisk(await stageBeside(target, staging, source, byCopy));
      } finally {
        await discardBeside(target, staging);
      }
    });
  }

  move(from: string, to: string, call: StorageCall): Promise<void> {
    return onDisk(`move ${from} to`, to, async () => {
      const moved = await this.stat(from);
      if (!moved) throw new MissingFileError('move', from);
      const target = this.addressOf(to);
      if (this.addressOf(from) === target) return;
      await prepareTarget(target, to);
      if (await renameIfPossible(this.#locate(from), target)) return;
      await this.copy(from, to);
      await this.remove(from, { ...call, version: moved.version });
    });
  }

  #locate(path: string): string {
    const file = resolve(this.directory, path);
    if (this.confinement) confine(file, path, this.confinement);
    return file;
  }
}

/** A rename cannot cross disks, and would leave a relative link pointing somewhere else. */
async function renameIfPossible(source: string, target: string): Promise<boolean> {
  const stats = lstatSync(source);
  // Between two names of one file, a rename does nothing at all.
  if (!stats.isFile() || stats.ino === Number(statsOf(target)?.ino)) return false;
  try {
    await rename(source, target);
  } catch (error) {
    if (systemCodeOf(error) === 'EXDEV') return false;
    throw error;
  }
  await Promise.all([syncFolder(dirname(source)), syncFolder(dirname(target))]);
  return true;
}
