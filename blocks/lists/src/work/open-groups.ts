import { asList, FatalError, type Value } from '@millrace/kit';
import { HEAP_PER_BYTE, type RecordKey, type SpillContext } from '@millrace/kit/spill';
import type { Accumulator } from './accumulators.ts';

/** What is worked out for each group. Its parts and its result are lists. */
export interface GroupWork {
  start(): Accumulator;
  /** The fixed size of one group's slot. */
  slotBytes: number;
}

export interface FinishedGroup {
  /** The values of its key. */
  key: readonly Value[];
  result: readonly Value[];
}

const BYTES_PER_GROUP = 180;

/** The groups that are in memory, each in a slot, in the order in which they were opened. */
export class OpenGroups {
  heapBytes = 0;
  readonly #keys: (readonly Value[])[] = [];
  readonly #positions: number[] = [];
  readonly #sizes: number[] = [];
  readonly #accumulator: Accumulator;

  constructor(
    private readonly key: RecordKey,
    private readonly work: GroupWork,
    private readonly context: SpillContext,
  ) {
    this.#accumulator = work.start();
  }

  get count(): number {
    return this.#keys.length;
  }

  /** Gives the slot of a new group, whose first record is at `position` in the input. */
  open(key: readonly Value[], keyBytes: number, position: number): number {
    this.heapBytes += BYTES_PER_GROUP + (keyBytes + this.work.slotBytes) * HEAP_PER_BYTE;
    this.#accumulator.open();
    this.#positions.push(position);
    this.#sizes.push(0);
    return this.#keys.push(key) - 1;
  }

  add(slot: number, part: Value): void {
    const growth = this.#accumulator.add(slot, part);
    if (growth === 0) return;
    this.#sizes[slot] = (this.#sizes[slot] ?? 0) + growth;
    this.heapBytes += growth * HEAP_PER_BYTE;
  }

  keyAt(slot: number): readonly Value[] {
    return this.#keys[slot] ?? [];
  }

  positionAt(slot: number): number {
    return this.#positions[slot] ?? 0;
  }

  partAt(slot: number): Value {
    return this.#accumulator.asPart(slot);
  }

  finish(slot: number): FinishedGroup {
    this.checkSize(slot);
    return { key: this.keyAt(slot), result: asList(this.#accumulator.result(slot)) };
  }

  checkSize(slot: number): void {
    const { recordMegabytes } = this.context.limits;
    if ((this.#sizes[slot] ?? 0) <= recordMegabytes * 2 ** 20) return;
    const which = this.key.describe(this.keyAt(slot)) || 'all records';
    throw new FatalError(
      `The result for ${which} comes to more than ${recordMegabytes} MB. The flow's "limits.recordMegabytes" raises the limit.`,
    );
  }
}
