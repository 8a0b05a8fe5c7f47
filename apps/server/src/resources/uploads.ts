import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { WrongCall } from '@millrace/host';
import type { StageRequest, Storage, StorageCall } from '@millrace/kit';
import { ApiError } from '../api/api-error.ts';
import type { Settings } from '../settings.ts';

const MEGABYTE = 1024 * 1024;
const DEFAULT_MEGABYTES = 1024;
const LIMIT_VARIABLE = 'MILLRACE_UPLOAD_MEGABYTES';

/** Takes a request's body to the disk first, so that a file appears whole or not at all. */
export class Uploads {
  readonly #folder: string;
  readonly #megabytes: number;

  constructor({ home, environment }: Settings) {
    this.#folder = join(home, 'uploads');
    this.#megabytes = Number(environment[LIMIT_VARIABLE] || DEFAULT_MEGABYTES);
    if (!(this.#megabytes > 0)) throw new WrongCall(`${LIMIT_VARIABLE} must be a number above 0.`);
  }

  /** Removes what a server that was killed had half received. */
  clear(): Promise<void> {
    return rm(this.#folder, { recursive: true, force: true });
  }

  async receive(
    request: IncomingMessage,
    storage: Storage,
    { path, overwrite }: { path: string; overwrite: boolean },
    call: StorageCall,
  ): Promise<void> {
    this.#checkSize(Number(request.headers['content-length'] ?? 0));
    const encoding = request.headers['content-encoding'] ?? 'identity';
    if (encoding !== 'identity') {
      throw new ApiError(415, 'Send the file as it is, with no "content-encoding".');
    }
    const staging = { path, id: randomUUID() };
    const file = join(this.#folder, staging.id);
    await mkdir(this.#folder, { recursive: true });
    try {
      await pipeline(this.#limited(request), createWriteStream(file));
      // A bucket may serve the file by this type, so the sender does not choose it.
      const contentType = 'application/octet-stream';
      const upload = { ...staging, file, contentType, ...(!overwrite && { replaces: null }) };
      await publishOrDiscard(storage, upload, call);
    } finally {
      await rm(file, { force: true });
    }
  }

  /** The request is left open after a refusal, which could not be sent otherwise. */
  async *#limited(request: IncomingMessage): AsyncGenerator<Buffer> {
    let size = 0;
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      size += chunk.length;
      this.#checkSize(size);
      yield chunk;
    }
  }

  #checkSize(bytes: number): void {
    if (bytes <= this.#megabytes * MEGABYTE) return;
    throw new ApiError(
      413,
      `The file is over ${this.#megabytes} MB. ${LIMIT_VARIABLE} raises that.`,
    );
  }
}

async function publishOrDiscard(
  storage: Storage,
  upload: StageRequest,
  call: StorageCall,
): Promise<void> {
  try {
    await storage.publish(await storage.stage(upload, call), call);
  } catch (error) {
    // The caller may have left, so not under its signal. The first error is the one to tell.
    await storage.discard(upload, { signal: AbortSignal.timeout(10_000) }).catch(() => {});
    throw error;
  }
}
