import { BitSet } from './bit-set.ts';
import { Bytes } from './bytes.ts';
import type { Entry, EntrySource } from './entry.ts';
import { EntryLog } from './entry-log.ts';
import { visitAll } from './pages.ts';
import { SortKey } from './sort-key.ts';
import { Sorter, type SpillContext } from './sorter.ts';

/** In the log, a key is the position and then the identity, which starts with its hash. */
const POSITION_BYTES = 8;
/** More would take over 8 MB, and seldom spare any sorting. */
const MOST_HASHES = 2 ** 25;

/**
 * Entries in order, of which those that share a key can be replaced by one. Where there are many
 * keys, most come once. Two bits for each hash tell which are sure to, and those are never sorted.
 */
export class KeyedLog {
  readonly #log: EntryLog;
  readonly #byKey: Sorter;
  readonly #putBack: Sorter;
  readonly #key = new SortKey();
  readonly #hashCount: number;
  /** An even number says that a hash has come, and the next that it has come again. */
  #marks: BitSet | undefined;

  constructor(private readonly context: SpillContext) {
    this.#log = new EntryLog(context);
    this.#byKey = new Sorter(context);
    this.#putBack = new Sorter(context);
    this.#hashCount = Math.min(Math.ceil(context.spill.bytes), MOST_HASHES);
  }

  get isEmpty(): boolean {
    return this.#log.length === 0;
  }

  /** Positions must rise. */
  add(identity: string, text: string, position: number): void {
    const key = this.#key.clear().double(position).identity(identity);
    const mark = this.#markOf(key, 0);
    this.#marks ??= new BitSet(2 * this.#hashCount);
    this.#marks.add(this.#marks.has(mark) ? mark + 1 : mark);
    this.#log.add(key, text, position);
  }

  /** Takes out the entries whose keys may repeat. Those of one key come together, in their order. */
  async takeRepeats(visit: (entry: Entry) => void): Promise<void> {
    const identity = new Bytes();
    const sortIfRepeated = (entry: Entry) => {
      if (!this.#mayRepeat(entry)) return;
      const { bytes, keyStart, keyLength } = entry;
      identity.length = 0;
      identity.append(bytes, keyStart + POSITION_BYTES, keyStart + keyLength);
      this.#byKey.addTextOf(entry, identity);
    };
    await visitAll(this.#log.entries(), sortIfRepeated, this.context.signal);
    await this.#byKey.drainInto(visit);
  }

  /** Returns an entry that was taken out to its place, with its own text or another. */
  putBack(entry: Entry, text?: string): void {
    const key = this.#key.clear().double(entry.position);
    if (text === undefined) this.#putBack.addTextOf(entry, key);
    else this.#putBack.add(key, text, entry.position);
  }

  /** Gives what `read` makes of the entries, in order. Call it after `takeRepeats`. */
  drain<Result>(read: (entry: Entry) => Result): AsyncGenerator<Result[]> {
    const logged = this.#log.entries();
    const neverTaken: EntrySource = {
      next: () => {
        let entry = logged.next();
        while (entry && this.#mayRepeat(entry)) entry = logged.next();
        return entry;
      },
    };
    return this.#putBack.drain(read, neverTaken);
  }

  clear(): void {
    this.#log.clear();
    this.#byKey.clear();
    this.#putBack.clear();
    this.#marks = undefined;
  }

  #mayRepeat({ bytes, keyStart }: Entry): boolean {
    return this.#marks?.has(this.#markOf(bytes, keyStart) + 1) ?? false;
  }

  #markOf({ view }: Bytes, keyStart: number): number {
    return 2 * (view.getUint32(keyStart + POSITION_BYTES) % this.#hashCount);
  }
}
