/* Files as a row of small pieces, so that one of any size passes in flat memory. */
import { createReadStream } from 'node:fs';
import { appendFile, mkdir, readdir, stat } from 'node:fs/promises';
import { dirname, join, posix, sep } from 'node:path';
import { codeOf, FatalError } from '@millrace/kit';

const CHUNK_BYTES = 1024 * 1024;

export interface FileChunk {
  /** From the attempt's folder, with `/` between its parts and after a folder. */
  name: string;
  bytes: Buffer;
}

/** Of a file, or of all that is in a folder. There are none if it is missing. */
export async function* chunksOf(folder: string, name: string): AsyncIterable<FileChunk> {
  const path = join(folder, name);
  const stats = await stat(path).catch(ifMissing(undefined));
  if (stats?.isDirectory()) {
    yield { name: `${name}/`, bytes: Buffer.alloc(0) };
    for (const inside of await readdir(path)) yield* chunksOf(folder, posix.join(name, inside));
  } else if (stats?.size === 0) {
    yield { name, bytes: Buffer.alloc(0) };
  } else if (stats) {
    const pieces: AsyncIterable<Buffer> = createReadStream(path, { highWaterMark: CHUNK_BYTES });
    for await (const bytes of pieces) yield { name, bytes };
  }
}

export async function appendChunk(folder: string, { name, bytes }: FileChunk): Promise<void> {
  const path = join(folder, name);
  if (!path.startsWith(folder + sep)) {
    throw new FatalError(`The carried file "${name}" is not inside its attempt's folder.`);
  }
  const isFolder = name.endsWith('/');
  await mkdir(isFolder ? path : dirname(path), { recursive: true });
  if (!isFolder) await appendFile(path, bytes);
}

/** For a `catch`: gives this where the file or folder is not there. */
export function ifMissing<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (codeOf(error) === 'ENOENT') return fallback;
    throw error;
  };
}
