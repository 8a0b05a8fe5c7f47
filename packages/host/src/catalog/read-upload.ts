import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import {
  FORMATS,
  FormatError,
  type FormatName,
  type ReaderOptions,
  type ReadResult,
} from '@millrace/formats';
import { DEFAULT_LIMITS } from '@millrace/kit';
import { WrongCall } from '../wrong-call.ts';

const MOST_MEGABYTES = 32;
export const MOST_BYTES = MOST_MEGABYTES * 2 ** 20;

const CHUNK_BYTES = 32 * 1024;

export type Reading = Omit<ReaderOptions, 'limits'>;

export function refuseOversize(bytes: number, subject: string): void {
  if (bytes <= MOST_BYTES) return;
  throw new WrongCall(
    `${subject} is over the limit of ${MOST_MEGABYTES} MB. A flow can read a larger file with "file.read".`,
  );
}

/** Reads a file as `file.read` does, and pauses often enough for a server to answer meanwhile. */
export async function* readUpload(
  file: Buffer,
  format: FormatName,
  reading: Reading,
): AsyncIterable<ReadResult> {
  refuseOversize(file.length, 'The file');
  const read = await FORMATS[format].loadReader();
  let folder: string | undefined;
  async function localFile(): Promise<string> {
    folder ??= await mkdtemp(join(tmpdir(), 'millrace-upload-'));
    const copy = join(folder, 'file');
    await writeFile(copy, file);
    return copy;
  }
  try {
    yield* read(chunksOf(file), { ...reading, localFile, limits: DEFAULT_LIMITS });
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new WrongCall(error.line ? `Line ${error.line}: ${error.message}` : error.message);
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}

/** Other work gets a turn between them. */
export async function* chunksOf(file: Buffer): AsyncIterable<Buffer> {
  for (let at = 0; at < file.length; at += CHUNK_BYTES) {
    yield file.subarray(at, at + CHUNK_BYTES);
    await letOthersRun();
  }
}
