import { columnsOf, fieldsFrom, getField, isFields, textOf, type Value } from '@millrace/kit';
import {
  detached,
  FieldWatch,
  HEAP_PER_BYTE,
  type KeptRows,
  KeyedTable,
  type Match,
  type RecordKey,
  type SpillContext,
} from '@millrace/kit/spill';

/** What a match costs on the heap, beside its text. */
const BYTES_PER_MATCH = 200;

export type Found = Omit<Match, 'position'>;

/**
 * Holds the first rows whose keys do not repeat, which for a small table is all of them. Only the
 * others are encoded and sorted, and their matches fill what memory is left.
 */
export class LookupTable {
  /** Knows whether the rows have the key's fields at all. */
  readonly watch: FieldWatch;
  readonly sorted: KeyedTable;
  /** Undefined for a key whose row has moved to `sorted`, to join others with that key. */
  readonly #held = new Map<string, Found | undefined>();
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
      this.#hold(key, loneMatchOf(row));
      return;
    }
    const earlier = this.#held.get(key);
    if (earlier) {
      this.sorted.add(key, earlier.row);
      this.#held.set(key, undefined);
    }
    this.sorted.add(key, row);
  }

  find(key: string): Found | undefined {
    return this.#held.get(key) ?? this.#read(key);
  }

  #read(key: string): Found | undefined {
    const match = this.sorted.find(key);
    if (match && this.#bytesLeft > 0) this.#hold(key, match);
    return match;
  }

  #hold(key: string, match: Found): void {
    this.#bytesLeft -= BYTES_PER_MATCH + match.bytes * HEAP_PER_BYTE;
    this.#held.set(detached(key), match);
  }
}

function loneMatchOf(given: Value): Found {
  const row = copyOf(given);
  return { rows: [row], row, count: 1, bytes: textOf(row).length };
}

/** The same value, with no text that keeps a page of its file in memory. */
function copyOf(value: Value): Value {
  if (typeof value === 'string') return detached(value);
  if (Array.isArray(value)) return value.map(copyOf);
  if (!isFields(value)) return value;
  return fieldsFrom(
    columnsOf(value).map((name) => {
      const field = getField(value, name);
      return [name, field === undefined ? field : copyOf(field)];
    }),
  );
}
