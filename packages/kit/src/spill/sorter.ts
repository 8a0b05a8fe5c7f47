import type { BlockContext } from '../context.ts';
import { Bytes } from './bytes.ts';
import { appendEntry, type Entry, type EntrySource, entrySize, startEntry } from './entry.ts';
import { mergeEntries } from './merge.ts';
import { pagesOf, visitAll } from './pages.ts';
import { MOST_ENTRIES, sortEntries } from './sort-entries.ts';
import { READ_BYTES, SpillFile } from './spill-file.ts';

export type SpillContext = Pick<BlockContext, 'spill' | 'signal' | 'limits'>;

const FIRST_BYTES = 4096;
/** Any sorter may have this much. Only a few in the process get all that `spill.bytes` allows. */
const MODEST_BYTES = 4 * 1024 * 1024;
const MOST_LARGE_SORTERS = 3;
/** For the runs that are read side by side. */
const MERGE_BYTES = 16 * 1024 * 1024;

const largeSorters = new Set<Sorter>();

/** A sorted stretch of the file. */
interface Run {
  start: number;
  end: number;
}

/**
 * A stable sort of any number of entries in fixed memory. They are kept as bytes, outside the
 * JavaScript heap, which would grow to several times what it holds.
 */
export class Sorter {
  /** The size of all entries so far. */
  totalBytes = 0;
  readonly #held = new Bytes();
  #heldCount = 0;
  #largestEntry = 0;
  #file: SpillFile;
  #runs: Run[] = [];

  constructor(private readonly context: SpillContext) {
    this.#file = new SpillFile(context.spill.folder);
  }

  add(key: Bytes, text: string, position = 0): void {
    const size = entrySize(key, text);
    this.#makeRoom(size);
    appendEntry(this.#held, size, key, position, text);
    this.#count(size);
  }

  /** Adds another's entry under a new key, without decoding its text. */
  addTextOf(entry: Entry, key: Bytes): void {
    const size = entry.size - entry.keyLength + key.length;
    this.#makeRoom(size);
    startEntry(this.#held, size, key, entry.position);
    this.#held.append(entry.bytes, entry.keyStart + entry.keyLength, entry.start + entry.size);
    this.#count(size);
  }

  #count(size: number): void {
    this.#heldCount++;
    this.totalBytes += size;
    this.#largestEntry = Math.max(this.#largestEntry, size);
  }

  /**
   * Gives what `read` makes of the entries, in order, and leaves the sorter empty. Any `others`,
   * which are in order already, take their places among them.
   */
  async *drain<Result>(
    read: (entry: Entry) => Result,
    others?: EntrySource,
  ): AsyncGenerator<Result[]> {
    try {
      const own = await this.#sorted();
      yield* pagesOf(others ? mergeEntries([own, others]) : own, read, this.context.signal);
    } finally {
      this.clear();
    }
  }

  /** Like `drain`, for entries that lead to no result of their own. */
  async drainInto(visit: (entry: Entry) => void): Promise<void> {
    try {
      await visitAll(await this.#sorted(), visit, this.context.signal);
    } finally {
      this.clear();
    }
  }

  clear(): void {
    this.#freeMemory();
    this.totalBytes = 0;
    this.#largestEntry = 0;
    if (this.#file.length === 0) return;
    this.#file.close();
    this.#file = new SpillFile(this.context.spill.folder);
    this.#runs = [];
  }

  #freeMemory(): void {
    this.#held.length = 0;
    this.#heldCount = 0;
    if (this.#held.capacity > FIRST_BYTES) this.#held.resize(0);
    largeSorters.delete(this);
  }

  #makeRoom(size: number): void {
    const held = this.#held;
    const needed = held.length + size;
    if (needed <= held.capacity && this.#heldCount < MOST_ENTRIES) return;
    const capacity = this.#capacityFor(needed);
    if (needed <= capacity && this.#heldCount < MOST_ENTRIES) held.resize(capacity);
    else this.#spill();
  }

  #capacityFor(needed: number): number {
    const allowed = this.context.spill.bytes;
    if (needed <= MODEST_BYTES) {
      return Math.min(Math.max(needed * 4, FIRST_BYTES), MODEST_BYTES, allowed);
    }
    if (largeSorters.size < MOST_LARGE_SORTERS) largeSorters.add(this);
    return largeSorters.has(this) ? allowed : 0;
  }

  #spill(): void {
    if (this.#heldCount === 0) return;
    const file = this.#file;
    const start = file.length;
    const sorted = sortEntries(this.#held, this.#heldCount);
    for (let entry = sorted.next(); entry; entry = sorted.next()) copyInto(file, entry);
    this.#runs.push({ start, end: file.length });
    this.#held.length = 0;
    this.#heldCount = 0;
  }

  async #sorted(): Promise<EntrySource> {
    if (this.#runs.length === 0) return sortEntries(this.#held, this.#heldCount);
    this.#spill();
    this.#freeMemory();
    this.#file.finish();
    const mergeBytes = Math.min(MERGE_BYTES, this.context.spill.bytes);
    const width = Math.max(2, Math.floor(mergeBytes / Math.max(READ_BYTES, this.#largestEntry)));
    while (this.#runs.length > width) await this.#mergeRuns(width);
    return merged(this.#file, this.#runs);
  }

  /** Makes one run of every `width`, in a new file. */
  async #mergeRuns(width: number): Promise<void> {
    const [earlierFile, earlierRuns] = [this.#file, this.#runs];
    const file = new SpillFile(this.context.spill.folder);
    this.#file = file;
    this.#runs = [];
    try {
      for (let first = 0; first < earlierRuns.length; first += width) {
        const start = file.length;
        const entries = merged(earlierFile, earlierRuns.slice(first, first + width));
        await visitAll(entries, (entry) => copyInto(file, entry), this.context.signal);
        this.#runs.push({ start, end: file.length });
      }
      file.finish();
    } finally {
      earlierFile.close();
    }
  }
}

function merged(file: SpillFile, runs: readonly Run[]): EntrySource {
  return mergeEntries(runs.map(({ start, end }) => file.entries(start, end)));
}

function copyInto(file: SpillFile, entry: Entry): void {
  entry.appendTo(file.pending);
  file.settle();
}
