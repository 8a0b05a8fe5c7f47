import type { Bytes } from './bytes.ts';
import type { Entry, EntrySource } from './entry.ts';
import { EntryLog } from './entry-log.ts';
import type { SpillContext } from './sorter.ts';

/** The start of one row in this many is remembered. */
const ROWS_PER_MARK = 256;
/** A row at most this far past the last one found is in order. */
const NEAR_ROWS = 32;
/** Following starts after this many are in order, since a start costs as much as many finds. */
const ROWS_IN_A_RUN = 32;

/**
 * Records often ask for a table's rows in the table's own order, as two exports of one list do.
 * This reads along with them, which spares a read of the disk for each.
 */
export class RowFollower {
  readonly #log: EntryLog;
  readonly #marks: number[] = [];
  #rows: EntrySource | undefined;
  #upcoming: Entry | undefined;
  #lastPosition = -1;
  #lastFound = -1;
  #run = 0;

  constructor(context: SpillContext) {
    this.#log = new EntryLog(context);
  }

  /** Positions count from 0, with no gap. */
  add(key: Bytes, text: string, position: number): void {
    if (position % ROWS_PER_MARK === 0) this.#marks.push(this.#log.length);
    this.#log.add(key, text, position);
    this.#lastPosition = position;
  }

  /** The row after the last one found, if it has this key. It lasts until the next call. */
  guess(key: Bytes): Entry | undefined {
    if (this.#run < ROWS_IN_A_RUN || this.#lastFound === this.#lastPosition) return undefined;
    const row = this.#rowAt(this.#lastFound + 1);
    return row?.keyStartsWith(key) ? row : undefined;
  }

  noteFound(position: number): void {
    const step = position - this.#lastFound;
    if (step === 0) return;
    this.#run = step > 0 && step <= NEAR_ROWS ? this.#run + 1 : 0;
    this.#lastFound = position;
  }

  close(): void {
    this.#log.clear();
  }

  #rowAt(position: number): Entry | undefined {
    if (!this.#isWithinReach(position)) {
      this.#rows = this.#log.entries(this.#marks[Math.floor(position / ROWS_PER_MARK)]);
      this.#upcoming = this.#rows.next();
    }
    while (this.#upcoming && this.#upcoming.position < position) {
      this.#upcoming = this.#rows?.next();
    }
    return this.#upcoming;
  }

  #isWithinReach(position: number): boolean {
    if (!this.#upcoming) return false;
    const distance = position - this.#upcoming.position;
    return distance >= 0 && distance <= ROWS_PER_MARK;
  }
}
