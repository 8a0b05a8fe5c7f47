import { type BigIntStats, closeSync, fstatSync, openSync, readFileSync } from 'node:fs';
import { type FileHandle, open, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { FileInfo, StorageCall } from '../storage.ts';
import { FileChangedError, HIDDEN_PREFIX, MissingFileError } from '../storage-rules.ts';
import { infoOf, statsOf, versionOf } from './entries.ts';
import { attempt, explainDiskError, ignoring, ignoringAbsence, onDisk } from './errors.ts';

const CHUNK_BYTES = 256 * 1024;
/** A listing lets other work in after this many. */
const ENTRIES_IN_A_TURN = 100;

type ReadCall = StorageCall & { start?: number; version?: string };

export async function* readFromDisk(
  file: string,
  path: string,
  call: ReadCall,
): AsyncGenerator<Uint8Array> {
  let handle: FileHandle | undefined;
  try {
    const stats = statsOf(file);
    if (stats?.isFile() && stats.size <= CHUNK_BYTES) return yield* readSmallFile(file, path, call);
    handle = await open(file, 'r').catch(ignoringAbsence);
    if (!handle) throw new MissingFileError('read', path);
    yield* readOpenFile(handle, path, call);
  } catch (error) {
    throw explainDiskError(error, 'read', path);
  } finally {
    await handle?.close();
  }
}

/** Each call that goes through Node's thread pool costs more than reading such a file does. */
function* readSmallFile(file: string, path: string, { signal, start, version }: ReadCall) {
  signal.throwIfAborted();
  const descriptor = attempt(() => openSync(file, 'r'), ignoringAbsence);
  if (descriptor === undefined) throw new MissingFileError('read', path);
  try {
    const before = fstatSync(descriptor, { bigint: true });
    if (hasChanged(before, before, version)) throw new FileChangedError('read', path);
    const bytes = readFileSync(descriptor).subarray(start);
    if (bytes.length > 0) yield bytes;
    const after = fstatSync(descriptor, { bigint: true });
    if (hasChanged(before, after, version)) throw new FileChangedError('read', path);
  } finally {
    closeSync(descriptor);
  }
}

function hasChanged(
  atOpening: BigIntStats,
  now: BigIntStats,
  version: string | undefined,
): boolean {
  // A pipe has no size, and its times change as it is fed.
  if (!atOpening.isFile()) return false;
  return now.size < atOpening.size || (version !== undefined && version !== versionOf(now));
}

async function* readOpenFile(
  handle: FileHandle,
  path: string,
  { signal, start, version }: ReadCall,
): AsyncGenerator<Uint8Array> {
  const before = await handle.stat({ bigint: true });
  if (hasChanged(before, before, version)) throw new FileChangedError('read', path);

  const options = { highWaterMark: CHUNK_BYTES, autoClose: false, ...(start ? { start } : {}) };
  for await (const chunk of handle.createReadStream(options)) {
    signal.throwIfAborted();
    yield chunk;
  }

  const after = await handle.stat({ bigint: true });
  if (hasChanged(before, after, version)) throw new FileChangedError('read', path);
}

/** `prefix` goes before each name. A link to a folder is not entered, as it may lead in a circle. */
export async function* listOnDisk(
  folder: string,
  prefix: string,
  call: StorageCall & { recursive: boolean; shows(file: string): boolean },
): AsyncGenerator<FileInfo> {
  const entries = await onDisk('list', prefix || folder, () =>
    readdir(folder, { withFileTypes: true }).catch(ignoringAbsence),
  );
  for (const [at, entry] of (entries ?? []).entries()) {
    if (at % ENTRIES_IN_A_TURN === 0) await setImmediate();
    call.signal.throwIfAborted();
    if (entry.name.startsWith(HIDDEN_PREFIX)) continue;
    const [file, path] = [join(folder, entry.name), prefix + entry.name];
    if (entry.isDirectory()) {
      if (call.recursive && call.shows(file)) yield* listOnDisk(file, `${path}/`, call);
      continue;
    }
    const stats = await onDisk('list', path, () => attempt(() => statsOf(file), ignoring('ELOOP')));
    if (stats?.isFile() && call.shows(file)) yield infoOf(path, stats);
  }
}
