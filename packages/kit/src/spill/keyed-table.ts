import { excerpt, FatalError, type Value } from '@millrace/values';
import { BitSet } from './bit-set.ts';
import { Bytes } from './bytes.ts';
import { Codec } from './codec.ts';
import { appendEntry, Entry, entrySize, IdentityWatch, KeptEntry } from './entry.ts';
import { visitAll } from './pages.ts';
import { RowFollower } from './row-follower.ts';
import { SortKey } from './sort-key.ts';
import { Sorter, type SpillContext } from './sorter.ts';
import { SpillFile } from './spill-file.ts';

/** The rows that have one key. */
export interface Match {
  /** Those that the table was asked to keep, in their order. */
  readonly rows: readonly Value[];
  /** The first of those. */
  readonly row: Value;
  /** How many there were. */
  readonly count: number;
  /** The place of the first in the table, from 0. */
  readonly position: number;
  /** Their size as text. */
  readonly bytes: number;
}

export type KeptRows = 'first' | 'last' | 'all';

const LEAST_BLOCK_BYTES = 512;
/** A larger table gets larger blocks, so that its index stays the same size. */
const USUAL_BLOCKS = 500_000;

/**
 * Rows to find by key, in fixed memory. They are sorted by the hash of their keys and cut into
 * blocks; an index of each block's first hash leads to the one block that must be read.
 */
export class KeyedTable {
  /** Rows added so far. */
  size = 0;
  isSealed = false;
  /** Once it is sealed: a row whose key another has too. */
  repeatedRow: Value | undefined;
  readonly #codec = new Codec();
  readonly #key = new SortKey();
  readonly #sorter: Sorter;
  readonly #file: SpillFile;
  readonly #follower: RowFollower;
  /** The positions of the rows whose key another has too. */
  readonly #repeated = new BitSet();
  readonly #blockHashes: number[] = [];
  readonly #blockStarts: number[] = [];
  readonly #found = new Entry(new Bytes());
  #lastHash = -1;

  constructor(
    private readonly context: SpillContext,
    private readonly kept: KeptRows,
  ) {
    this.#sorter = new Sorter(context);
    this.#file = new SpillFile(context.spill.folder, context.spill.bytes / 4);
    this.#follower = new RowFollower(context);
  }

  /** Gives the row's size as text. */
  add(key: string, row: Value): number {
    const text = this.#codec.encode(row);
    const identity = this.#key.clear().identity(key);
    this.#follower.add(identity, text, this.size);
    this.#sorter.add(identity, text, this.size++);
    return text.length;
  }

  /** Call it once, after the last `add` and before the first `find`. */
  async seal(): Promise<void> {
    const blockBytes = Math.max(LEAST_BLOCK_BYTES, this.#sorter.totalBytes / USUAL_BLOCKS);
    const watch = new IdentityWatch();
    const first = new KeptEntry();
    // A key with one row, as most have, is passed on unread.
    let rows: string | undefined;
    let count = 0;

    const writeKey = () => {
      if (first.isEmpty) return;
      const text = rows === undefined ? undefined : `${count}\n${rows}`;
      const size = text === undefined ? first.size : entrySize(watch.identity, text);
      this.#index(watch.identity.view.getUint32(0), size, blockBytes);
      if (text === undefined) first.appendTo(this.#file.pending);
      else appendEntry(this.#file.pending, size, watch.identity, first.position, text);
      this.#file.settle();
    };

    await this.#sorter.drainInto((entry) => {
      if (watch.isNew(entry)) {
        writeKey();
        watch.moveTo(entry);
        first.keep(entry);
        rows = undefined;
        count = 1;
      } else {
        rows = this.#withAnother(rows ?? first.text, entry.text);
        count++;
        this.#repeated.add(first.position);
        this.#repeated.add(entry.position);
      }
    });
    writeKey();
    this.#file.finish();
    this.isSealed = true;
  }

  /** Starts a block if the next entry would overfill the last. One hash never spans two. */
  #index(hash: number, size: number, blockBytes: number): void {
    const blockStart = this.#blockStarts.at(-1) ?? Number.NEGATIVE_INFINITY;
    if (hash !== this.#lastHash && this.#file.length + size - blockStart > blockBytes) {
      this.#blockHashes.push(hash);
      this.#blockStarts.push(this.#file.length);
    }
    this.#lastHash = hash;
  }

  #withAnother(rows: string, row: string): string {
    this.repeatedRow ??= this.#codec.decode(row);
    if (this.kept !== 'all') return this.kept === 'first' ? rows : row;
    const { recordMegabytes } = this.context.limits;
    if (rows.length + row.length <= recordMegabytes * 2 ** 20) return `${rows}\n${row}`;
    throw new FatalError(
      `The rows of the table that share a key with ${excerpt(this.#codec.decode(row))} come to more than ${recordMegabytes} MB. The flow's "limits.recordMegabytes" raises the limit.`,
    );
  }

  find(key: string): Match | undefined {
    const wanted = this.#key.clear().identity(key);
    const match = this.#follow(wanted) ?? this.#search(wanted);
    if (match) this.#follower.noteFound(match.position);
    return match;
  }

  #follow(wanted: Bytes): Match | undefined {
    const entry = this.#follower.guess(wanted);
    return entry && !this.#repeated.has(entry.position) ? this.#matchOf(entry) : undefined;
  }

  #search(wanted: Bytes): Match | undefined {
    const block = this.#blockOf(wanted.view.getUint32(0));
    const start = this.#blockStarts[block];
    if (start === undefined) return undefined;
    const entry = this.#found;
    entry.bytes.length = 0;
    this.#file.read(start, this.#blockStarts[block + 1] ?? this.#file.length, entry.bytes);
    for (entry.start = 0; entry.start < entry.bytes.length; entry.start += entry.size) {
      if (entry.keyStartsWith(wanted)) return this.#matchOf(entry);
    }
    return undefined;
  }

  /** The keys whose position `isWanted`, in pages, in the order of the table. */
  async *matches(isWanted: (position: number) => boolean): AsyncGenerator<Match[]> {
    const choose = (entry: Entry) => {
      const { position } = entry;
      if (isWanted(position)) this.#sorter.addTextOf(entry, this.#key.clear().double(position));
    };
    await visitAll(this.#file.entries(), choose, this.context.signal);
    yield* this.#sorter.drain((entry) => this.#matchOf(entry));
  }

  close(): void {
    this.#sorter.clear();
    this.#file.close();
    this.#follower.close();
  }

  /** The last block that starts at or before this hash, or -1. */
  #blockOf(hash: number): number {
    let low = 0;
    let high = this.#blockHashes.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#blockHashes[middle] ?? 0) <= hash) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** The text of a repeated key is its count and then its rows, a line for each. */
  #matchOf({ text, position }: Entry): Match {
    const bytes = text.length;
    if (!this.#repeated.has(position)) {
      const row = this.#codec.decode(text);
      return { rows: [row], row, count: 1, position, bytes };
    }
    const [count, ...lines] = text.split('\n');
    const rows = lines.map((line) => this.#codec.decode(line));
    return { rows, row: rows[0] ?? null, count: Number(count), position, bytes };
  }
}
