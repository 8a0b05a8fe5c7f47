import { Bytes, compareBytes } from './bytes.ts';

/** The key's length, the text's length and the position. The key and the text follow. */
export const HEADER_BYTES = 16;
const HASH_BYTES = 4;

export function entrySize(key: Bytes, text: string): number {
  return HEADER_BYTES + key.length + Buffer.byteLength(text);
}

/** `size` is what `entrySize` gave. */
export function appendEntry(
  bytes: Bytes,
  size: number,
  key: Bytes,
  position: number,
  text: string,
): void {
  startEntry(bytes, size, key, position);
  bytes.length += bytes.buffer.write(text, bytes.length);
}

/** Writes all of an entry but its text. */
export function startEntry(bytes: Bytes, size: number, key: Bytes, position: number): void {
  bytes.reserve(size);
  const start = bytes.length;
  bytes.view.setUint32(start, key.length, true);
  bytes.view.setUint32(start + 4, size - HEADER_BYTES - key.length, true);
  bytes.view.setFloat64(start + 8, position, true);
  bytes.length += HEADER_BYTES;
  bytes.append(key, 0, key.length);
}

/** A window on one entry, which moves on to the next: keep what it shows, never the window. */
export class Entry {
  constructor(
    readonly bytes: Bytes,
    public start = 0,
  ) {}

  get keyStart(): number {
    return this.start + HEADER_BYTES;
  }

  get keyLength(): number {
    return this.bytes.view.getUint32(this.start, true);
  }

  get size(): number {
    return HEADER_BYTES + this.keyLength + this.bytes.view.getUint32(this.start + 4, true);
  }

  /** A number that travels with the entry, such as its place in the input. */
  get position(): number {
    return this.bytes.view.getFloat64(this.start + 8, true);
  }

  get text(): string {
    const { start, keyStart, keyLength, size } = this;
    return this.bytes.buffer.toString('utf8', keyStart + keyLength, start + size);
  }

  compareTo(other: Entry): number {
    const length = Math.min(this.keyLength, other.keyLength);
    return compareBytes(this.bytes.view, this.keyStart, other.bytes.view, other.keyStart, length);
  }

  keyStartsWith({ view, length }: Bytes): boolean {
    return (
      length <= this.keyLength &&
      compareBytes(this.bytes.view, this.keyStart, view, 0, length) === 0
    );
  }

  appendTo(bytes: Bytes): void {
    bytes.append(this.bytes, this.start, this.start + this.size);
  }
}

/** A copy of an entry, which stays when its window moves on. */
export class KeptEntry extends Entry {
  constructor() {
    super(new Bytes());
  }

  get isEmpty(): boolean {
    return this.bytes.length === 0;
  }

  keep(entry: Entry): void {
    this.bytes.length = 0;
    entry.appendTo(this.bytes);
  }
}

/** Entries in order. */
export interface EntrySource {
  next(): Entry | undefined;
}

/** Follows sorted entries whose keys start with an identity. */
export class IdentityWatch {
  /** That of the last entry. */
  readonly identity = new Bytes();

  isNew(entry: Entry): boolean {
    return this.identity.length === 0 || !entry.keyStartsWith(this.identity);
  }

  moveTo({ bytes, keyStart }: Entry): void {
    let end = keyStart + HASH_BYTES;
    while (bytes.buffer[end] !== 0) end++;
    this.identity.length = 0;
    this.identity.append(bytes, keyStart, end + 1);
  }
}
