import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FatalError, messageOf } from '@millrace/values';
import { Bytes } from './bytes.ts';
import { Entry, type EntrySource, HEADER_BYTES } from './entry.ts';

const WRITE_BYTES = 1024 * 1024;
export const READ_BYTES = 128 * 1024;

/**
 * Entries that are written once and then read. The file loses its name as soon as it is open, so
 * the system frees it however the process ends. Calls are synchronous, since a copy to or from the
 * page cache costs less than a trip to the thread pool.
 */
export class SpillFile {
  /** Append entries here, and call `settle` after each. */
  readonly pending = new Bytes();
  #handle: number | undefined;
  #written = 0;

  /** There is no file until it holds more than `memoryBytes`. */
  constructor(
    private readonly folder: string,
    private readonly memoryBytes = 0,
  ) {}

  get length(): number {
    return this.#written + this.pending.length;
  }

  settle(): void {
    const most = this.#handle === undefined ? this.memoryBytes : WRITE_BYTES;
    if (this.pending.length > most) this.#write();
  }

  /** Call it before reading. */
  finish(): void {
    if (this.#handle === undefined) return;
    if (this.pending.length > 0) this.#write();
    this.pending.resize(0);
  }

  /** Adds the bytes from `start` up to `end` to `target`. */
  read(start: number, end: number, target: Bytes): void {
    if (this.#handle === undefined) {
      target.append(this.pending, start, end);
      return;
    }
    target.reserve(end - start);
    try {
      for (let at = start; at < end; ) {
        const count = readSync(this.#handle, target.buffer, target.length, end - at, at);
        if (count === 0) throw new Error('It has been cut short.');
        target.length += count;
        at += count;
      }
    } catch (cause) {
      throw this.#failure('read', cause);
    }
  }

  entries(start = 0, end = this.length): EntrySource {
    const bytes = new Bytes();
    const entry = new Entry(bytes);
    let unread = start;
    let taken = 0;
    const haveAtHand = (count: number) => {
      if (entry.start + count <= bytes.length) return;
      bytes.buffer.copyWithin(0, entry.start, bytes.length);
      bytes.length -= entry.start;
      entry.start = 0;
      const until = Math.min(end, unread + Math.max(count, READ_BYTES) - bytes.length);
      this.read(unread, until, bytes);
      unread = until;
    };
    return {
      next() {
        entry.start += taken;
        taken = 0;
        if (unread === end && entry.start === bytes.length) return undefined;
        haveAtHand(HEADER_BYTES);
        taken = entry.size;
        haveAtHand(taken);
        return entry;
      },
    };
  }

  close(): void {
    if (this.#handle !== undefined) closeSync(this.#handle);
    this.#handle = undefined;
  }

  #write(): void {
    try {
      this.#handle ??= this.#open();
      writeFileSync(this.#handle, this.pending.buffer.subarray(0, this.pending.length));
    } catch (cause) {
      throw this.#failure('write', cause);
    }
    this.#written += this.pending.length;
    this.pending.length = 0;
  }

  #open(): number {
    mkdirSync(this.folder, { recursive: true });
    const path = join(this.folder, randomUUID());
    const handle = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    return handle;
  }

  #failure(action: string, cause: unknown): FatalError {
    const message = `Cannot ${action} a spill file in ${this.folder}: ${messageOf(cause)}`;
    return new FatalError(message, { cause });
  }
}
