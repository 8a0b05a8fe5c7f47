import { asList, isNumeric, type Value } from '@millrace/kit';
import type { Codec } from '@millrace/kit/spill';
import { ExactSums } from './exact-sums.ts';
import { isAhead, type Rank } from './ranking.ts';

/**
 * Works out one result for each of many groups, from parts in their order. A part is what one
 * record gives, or what `asPart` gave for several, so the work can be put aside at any point with
 * the same result. A group has a slot in a few lists: objects of its own would be slow to reach.
 * Values are kept as the codec's text, which has a known size and keeps no page of a file alive.
 */
export interface Accumulator {
  /** Adds a slot. They count from 0. */
  open(): void;
  /** Gives roughly the bytes by which the slot grew. */
  add(slot: number, part: Value): number;
  asPart(slot: number): Value;
  result(slot: number): Value;
}

/** The fixed size of a slot, in the measure of `add`. */
export const BYTES_PER_SLOT = 12;

export class Count implements Accumulator {
  readonly #counts: number[] = [];

  open(): void {
    this.#counts.push(0);
  }

  add(slot: number, part: Value): number {
    this.#counts[slot] = this.result(slot) + Number(part);
    return 0;
  }

  asPart(slot: number): Value {
    return this.result(slot);
  }

  result(slot: number): number {
    return this.#counts[slot] ?? 0;
  }
}

export class Sum implements Accumulator {
  readonly #sums = new ExactSums();

  open(): void {
    this.#sums.open();
  }

  add(slot: number, part: Value): number {
    return isNumeric(part) ? this.#sums.add(slot, part) : 0;
  }

  asPart(slot: number): Value {
    return this.result(slot);
  }

  result(slot: number): Value {
    return this.#sums.total(slot);
  }
}

/** A part is a number, or a sum with the count of its terms. */
export class Average implements Accumulator {
  readonly #sums = new ExactSums();
  readonly #counts = new Count();

  open(): void {
    this.#sums.open();
    this.#counts.open();
  }

  add(slot: number, part: Value): number {
    const amount = Array.isArray(part) ? part[0] : part;
    if (!isNumeric(amount)) return 0;
    this.#counts.add(slot, Array.isArray(part) ? Number(part[1]) : 1);
    return this.#sums.add(slot, amount);
  }

  asPart(slot: number): Value {
    return [this.#sums.total(slot), this.#counts.result(slot)];
  }

  result(slot: number): Value {
    const count = this.#counts.result(slot);
    return count === 0 ? null : this.#sums.dividedBy(slot, count);
  }
}

/** A part is a rank and a value, or a number that is both. Of equal ranks the first wins. */
export class Best implements Accumulator {
  readonly #ranks: (Rank | null)[] = [];
  /** Empty where the rank is the value. */
  readonly #texts: string[] = [];

  constructor(
    private readonly codec: Codec,
    private readonly isDescending: boolean,
  ) {}

  open(): void {
    this.#ranks.push(null);
    this.#texts.push('');
  }

  add(slot: number, part: Value): number {
    const rank = Array.isArray(part) ? part[0] : part;
    if (typeof rank !== 'number' && typeof rank !== 'string') return 0;
    const best = this.#ranks[slot] ?? null;
    if (best !== null && !isAhead(rank, best, this.isDescending)) return 0;
    const before = this.#bytesOf(slot);
    this.#ranks[slot] = rank;
    this.#texts[slot] = Array.isArray(part) ? this.codec.encode(part[1] ?? null) : '';
    return this.#bytesOf(slot) - before;
  }

  asPart(slot: number): Value {
    const rank = this.#ranks[slot] ?? null;
    return this.#texts[slot] ? [rank, this.result(slot)] : rank;
  }

  result(slot: number): Value {
    const text = this.#texts[slot];
    return text ? this.codec.decode(text) : (this.#ranks[slot] ?? null);
  }

  #bytesOf(slot: number): number {
    const rank = this.#ranks[slot];
    const text = this.#texts[slot];
    return text ? BYTES_PER_SLOT + text.length + (typeof rank === 'string' ? rank.length : 0) : 0;
  }
}

/** A part is the codec's text of a value. */
export class OneValue implements Accumulator {
  readonly #texts: string[] = [];

  constructor(
    private readonly codec: Codec,
    private readonly kept: 'first' | 'last',
  ) {}

  open(): void {
    this.#texts.push('');
  }

  add(slot: number, part: Value): number {
    const earlier = this.#texts[slot] ?? '';
    if (typeof part !== 'string' || (earlier && this.kept === 'first')) return 0;
    this.#texts[slot] = part;
    return part.length - earlier.length;
  }

  asPart(slot: number): Value {
    return this.#texts[slot] || null;
  }

  result(slot: number): Value {
    const text = this.#texts[slot];
    return text ? this.codec.decode(text) : null;
  }
}

/** A list that has taken one item has room for sixteen more. */
const BYTES_PER_LIST = 48;

/** A part is a list of values, each as the codec's text. */
export class Collection implements Accumulator {
  readonly #lists: string[][] = [];

  constructor(
    private readonly codec: Codec,
    private readonly mostValues = Number.POSITIVE_INFINITY,
  ) {}

  open(): void {
    this.#lists.push([]);
  }

  add(slot: number, part: Value): number {
    const texts = this.asPart(slot);
    let bytes = 0;
    for (const text of asList(part)) {
      if (typeof text !== 'string' || texts.length === this.mostValues) continue;
      bytes += text.length + (texts.length === 0 ? BYTES_PER_LIST : 1);
      texts.push(text);
    }
    return bytes;
  }

  asPart(slot: number): string[] {
    return this.#lists[slot] ?? [];
  }

  result(slot: number): Value {
    return this.asPart(slot).map((text) => this.codec.decode(text));
  }
}
