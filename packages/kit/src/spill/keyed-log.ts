import { BitSet } from './bit-set.ts';
import { Bytes } from './bytes.ts';
import type { Entry, EntrySource } from './entry.ts';
import { EntryLog } from './entry-log.ts';
import { visitAll } from './pages.ts';
import { RepeatFinder } from './repeat-finder.ts';
import { SortKey } from './sort-key.ts';
import { Sorter, type SpillContext } from './sorter.ts';

/** In the log, a key is the position and then the identity, which starts with its hash. */
const POSITION_BYTES = 8;

/**
 * Entries in order, of which those that share a key can be replaced by one. Where there are many
 * keys, most come once. Those that are sure to are never sorted.
 */
export class KeyedLog {
  readonly #log: EntryLog;
  readonly #byKey: Sorter;
  readonly #putBack: Sorter;
  readonly #key = new SortKey();
  #repeats: RepeatFinder | undefined;
  /** The entries that were taken out, by their places in the log. */
  #taken = new BitSet();

  constructor(private readonly context: SpillContext) {
    this.#log = new EntryLog(context);
    this.#byKey = new Sorter(context);
    this.#putBack = new Sorter(context);
  }

  get isEmpty(): boolean {
    return this.#log.length === 0;
  }

  /** Positions must rise. */
  add(identity: string, text: string, position: number): void {
    const key = this.#key.clear().double(position).identity(identity);
    this.#repeats ??= new RepeatFinder(this.context.spill.bytes);
    this.#repeats.add(key.view.getUint32(POSITION_BYTES));
    this.#log.add(key, text, position);
  }

  /** Takes out the entries whose keys may repeat. Those of one key come together, in their order. */
  async takeRepeats(visit: (entry: Entry) => void): Promise<void> {
    const identity = new Bytes();
    let place = -1;
    const sortIfRepeated = (entry: Entry) => {
      const { bytes, keyStart, keyLength } = entry;
      place++;
      if (!this.#repeats?.mayRepeat(bytes.view.getUint32(keyStart + POSITION_BYTES))) return;
      this.#taken.add(place);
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
    let place = 0;
    const neverTaken: EntrySource = {
      next: () => {
        let entry = logged.next();
        while (entry && this.#taken.has(place++)) entry = logged.next();
        return entry;
      },
    };
    return this.#putBack.drain(read, neverTaken);
  }

  clear(): void {
    this.#log.clear();
    this.#byKey.clear();
    this.#putBack.clear();
    this.#repeats = undefined;
    if (this.#taken.size > 0) this.#taken = new BitSet();
  }
}
