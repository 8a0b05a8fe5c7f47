import { BitSet } from './bit-set.ts';

/** More would take over 8 MB, and seldom find fewer repeats. */
const MOST_HASHES = 2 ** 25;
/** Marked together, they wait for the memory side by side. */
const HASHES_AT_ONCE = 1024;

/** Tells, with two bits for each, which hashes are sure to have come only once. */
export class RepeatFinder {
  readonly #hashCount: number;
  /** An even number says that a hash has come, and the next that it has come again. */
  readonly #marks: BitSet;
  readonly #unmarked = new Uint32Array(HASHES_AT_ONCE);
  #unmarkedCount = 0;

  constructor(spillBytes: number) {
    this.#hashCount = Math.min(Math.ceil(spillBytes), MOST_HASHES);
    this.#marks = new BitSet(2 * this.#hashCount);
  }

  add(hash: number): void {
    this.#unmarked[this.#unmarkedCount++] = this.#markOf(hash);
    if (this.#unmarkedCount === HASHES_AT_ONCE) this.#markAll();
  }

  mayRepeat(hash: number): boolean {
    if (this.#unmarkedCount > 0) this.#markAll();
    return this.#marks.has(this.#markOf(hash) + 1);
  }

  #markAll(): void {
    for (const mark of this.#unmarked.subarray(0, this.#unmarkedCount)) {
      this.#marks.add(this.#marks.has(mark) ? mark + 1 : mark);
    }
    this.#unmarkedCount = 0;
  }

  #markOf(hash: number): number {
    return 2 * (hash % this.#hashCount);
  }
}
