import type { Value } from '@millrace/kit';
import {
  BitSet,
  detached,
  FieldWatch,
  HEAP_PER_BYTE,
  hashOf,
  type KeptRows,
  KeyedTable,
  type Match,
  type RecordKey,
  type SpillContext,
} from '@millrace/kit/spill';
import { RowCopier } from './lookup-copier.ts';

/** What a match costs on the heap, beside its text. */
const BYTES_PER_MATCH = 200;
const HASH_BITS = 20;
export const LARGE_MATCH_BYTES = 8192;

export type Found = Omit<Match, 'position'>;

/** Tells a match from a bare row. Most keys have one small row, which is quickest to reach bare. */
class HeldMatch {
  constructor(readonly match: Found) {}
}

/**
 * Holds the first rows whose keys do not repeat, which for a small table is all of them. Only the
 * others are encoded and sorted, and their matches fill what memory is left.
 */
export class LookupTable {
  /** Knows whether the rows have the key's fields at all. */
  readonly watch: FieldWatch;
  readonly sorted: KeyedTable;
  /** Undefined for a key whose row has moved to `sorted`, to join others with that key. */
  readonly #held = new Map<string, Value | HeldMatch | undefined>();
  /** Once the memory is full, most keys are not held, and these bits are quicker to say so. */
  #heldHashes: BitSet | undefined;
  readonly #copier = new RowCopier();
  #bytesLeft: number;

  constructor(
    readonly key: RecordKey,
    kept: KeptRows,
    context: SpillContext,
  ) {
    this.sorted = new KeyedTable(context, kept);
    this.watch = new FieldWatch(key.fields);
    this.#bytesLeft = context.spill.bytes / 2;
  }

  add(row: Value): void {
    this.watch.see(row);
    const key = this.key.of(row);
    if (key === undefined) return;
    if (this.#bytesLeft > 0 && !this.#held.has(key)) {
      const { copy, bytes } = this.#copier.copy(row);
      this.#hold(key, bytes > LARGE_MATCH_BYTES ? new HeldMatch(lone(copy, bytes)) : copy, bytes);
      return;
    }
    const earlier = this.#heldFor(key);
    if (earlier) {
      this.sorted.add(key, earlier.row);
      this.#held.set(key, undefined);
    }
    this.sorted.add(key, row);
  }

  find(key: string): Found | undefined {
    return this.#heldFor(key) ?? this.#read(key);
  }

  #heldFor(key: string): Found | undefined {
    if (this.#heldHashes && !this.#heldHashes.has(shortHashOf(key))) return undefined;
    const held = this.#held.get(key);
    if (held instanceof HeldMatch) return held.match;
    return held === undefined ? undefined : lone(held);
  }

  #read(key: string): Found | undefined {
    const match = this.sorted.find(key);
    if (match && this.#bytesLeft > 0) this.#hold(key, new HeldMatch(match), match.bytes);
    return match;
  }

  #hold(key: string, held: Value | HeldMatch, bytes: number): void {
    this.#bytesLeft -= BYTES_PER_MATCH + bytes * HEAP_PER_BYTE;
    this.#held.set(detached(key), held);
    if (this.#bytesLeft > 0) return;
    this.#heldHashes = new BitSet(2 ** HASH_BITS);
    for (const each of this.#held.keys()) this.#heldHashes.add(shortHashOf(each));
  }
}

function shortHashOf(key: string): number {
  return hashOf(key) >>> (32 - HASH_BITS);
}

/** The size of a small row is of no interest. */
function lone(row: Value, bytes = 0): Found {
  return { rows: [row], row, count: 1, bytes };
}
