import type { IncomingMessage } from 'node:http';
import type { Readable, Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from 'node:zlib';
import { MEGABYTE } from './limits.ts';
import { Refusal, retryAfter } from './refusal.ts';

const SMALL_BODY_BYTES = 64 * 1024;
/** The rest is kept for small bodies, so that a crowd of uploads cannot shut every caller out. */
const SHARE_OF_LARGE_BODIES = 0.75;

/** The bytes of all the calls that have no answer yet. */
export interface BufferBudget {
  readonly most: number;
  held: number;
}

/** Reads one call's body within its limit, and holds its part of the budget until `release`. */
export class BodyBytes {
  readonly #limit: number;
  #held = 0;

  constructor(
    private readonly budget: BufferBudget,
    megabytes: number,
  ) {
    this.#limit = Math.min(megabytes * MEGABYTE, budget.most * SHARE_OF_LARGE_BODIES);
  }

  /** The bytes as they were sent. Rejects with the request's error if the caller hangs up. */
  read(request: IncomingMessage): Promise<Buffer> {
    if (request.errored) return Promise.reject(request.errored);
    const isTooLarge = Number(request.headers['content-length']) > this.#limit;
    return isTooLarge ? Promise.reject(this.#tooLarge()) : this.#collect(request);
  }

  async decompress(bytes: Buffer, contentEncoding: string): Promise<Buffer> {
    const encoding = contentEncoding.toLowerCase();
    if (encoding === 'identity' || encoding === '' || bytes.length === 0) return bytes;
    const decompressor = decompressorOf(encoding, bytes);
    try {
      return await this.#collect(decompressor.end(bytes));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal('bad-body', `The body is not valid ${encoding}, or is cut short.`);
    } finally {
      decompressor.destroy();
    }
  }

  release(): void {
    this.budget.held -= this.#held;
    this.#held = 0;
  }

  #collect(source: Readable): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let size = 0;
      const take = (chunk: Buffer) => {
        size += chunk.length;
        const refusal = this.#hold(chunk.length, size);
        if (!refusal) chunks.push(chunk);
        else {
          source.off('data', take);
          chunks.length = 0;
          reject(refusal);
        }
      };
      source.on('data', take);
      source.on('error', reject);
      source.on('end', () => {
        const only = chunks.length === 1 ? chunks[0] : undefined;
        // The list is emptied because the listeners, which hold it, live as long as the request.
        resolve(only ?? Buffer.concat(chunks.splice(0)));
      });
    });
  }

  #hold(bytes: number, sizeSoFar: number): Refusal | undefined {
    if (sizeSoFar > this.#limit) return this.#tooLarge();
    const share = sizeSoFar > SMALL_BODY_BYTES ? SHARE_OF_LARGE_BODIES : 1;
    if (this.budget.held + bytes > this.budget.most * share) {
      // With no other call in the way, trying again would not help.
      if (this.budget.held === this.#held) return this.#tooLarge();
      return new Refusal('buffer-full', 'The server is busy with other bodies.', retryAfter(1));
    }
    this.budget.held += bytes;
    this.#held += bytes;
    return undefined;
  }

  #tooLarge(): Refusal {
    const megabytes = Number((this.#limit / MEGABYTE).toPrecision(3));
    const setting =
      this.#limit < this.budget.most * SHARE_OF_LARGE_BODIES
        ? 'The trigger\'s "bodyMegabytes"'
        : 'MILLRACE_WEBHOOK_BUFFER_MEGABYTES';
    const message = `The body is over the limit of ${megabytes} MB. ${setting} raises it.`;
    return new Refusal('too-large', message, { connection: 'close' });
  }
}

function decompressorOf(encoding: string, bytes: Buffer): Transform {
  if (encoding === 'gzip' || encoding === 'x-gzip') return createGunzip();
  if (encoding === 'br') return createBrotliDecompress();
  // Some senders leave out the zlib wrapper, whose first byte names compression method 8.
  if (encoding === 'deflate') {
    return (bytes.readUInt8(0) & 0x0f) === 8 ? createInflate() : createInflateRaw();
  }
  throw new Refusal('unknown-encoding', `The Content-Encoding "${encoding}" is not supported.`, {
    'accept-encoding': 'gzip, deflate, br',
  });
}
