import type { Bytes } from './bytes.ts';
import { appendEntry, type Entry, type EntrySource, entrySize } from './entry.ts';
import { pagesOf } from './pages.ts';
import type { SpillContext } from './sorter.ts';
import { SpillFile } from './spill-file.ts';

/** Any number of entries in the order in which they came, in fixed memory. */
export class EntryLog {
  #file: SpillFile;

  constructor(private readonly context: SpillContext) {
    this.#file = this.#newFile();
  }

  /** Where the next entry will start. */
  get length(): number {
    return this.#file.length;
  }

  add(key: Bytes, text: string, position: number): void {
    appendEntry(this.#file.pending, entrySize(key, text), key, position, text);
    this.#file.settle();
  }

  /** Those from `start` on. Call it after the last `add`. */
  entries(start = 0): EntrySource {
    this.#file.finish();
    return this.#file.entries(start);
  }

  /** Gives what `read` makes of the entries that are wanted, and leaves the log empty. */
  async *drain<Result>(
    isWanted: (position: number) => boolean,
    read: (entry: Entry) => Result,
  ): AsyncGenerator<Result[]> {
    const readIfWanted = (entry: Entry) => (isWanted(entry.position) ? read(entry) : undefined);
    try {
      for await (const page of pagesOf(this.entries(), readIfWanted, this.context.signal)) {
        yield page.filter((result) => result !== undefined);
      }
    } finally {
      this.clear();
    }
  }

  clear(): void {
    this.#file.close();
    this.#file = this.#newFile();
  }

  #newFile(): SpillFile {
    const { folder, bytes } = this.context.spill;
    return new SpillFile(folder, bytes / 4);
  }
}
