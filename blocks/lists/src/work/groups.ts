import { asList, keyOf, type Value } from '@millrace/kit';
import {
  type Codec,
  detached,
  type Entry,
  IdentityWatch,
  jointKey,
  KeptEntry,
  KeyedLog,
  type RecordKey,
  type SpillContext,
} from '@millrace/kit/spill';
import { type FinishedGroup, type GroupWork, OpenGroups } from './open-groups.ts';

/** Under this many records to a group, memory saves no work. */
const FEW_REPEATS = 1.5;
/** This many times as many records then go straight to the log, before it is tried again. */
const BYPASS_FACTOR = 32;
const PAGE_GROUPS = 1000;
/** Groups that are read back are soon done with, and cost least to free while they are young. */
const READ_BACK_BYTES = 64 * 1024;

export function* slicesOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let first = 0; first < items.length; first += size) yield items.slice(first, first + size);
}

/**
 * Gathers records by key. Groups grow in memory until they fill their share, and then go to a
 * log as parts. At the end the parts of each key are joined, in the place of the first.
 */
export class Groups {
  #open: OpenGroups;
  /** By the text of the key, of which a lone null has none. */
  readonly #slots = new Map<string | undefined, number>();
  readonly #aside: KeyedLog;
  #arrivals = 0;
  #bypassUntil = 0;

  constructor(
    private readonly key: RecordKey,
    private readonly work: GroupWork,
    private readonly codec: Codec,
    private readonly context: SpillContext,
  ) {
    this.#open = new OpenGroups(key, work, context);
    this.#aside = new KeyedLog(context);
  }

  get isEmpty(): boolean {
    return this.#arrivals === 0;
  }

  add(record: Value, part: Value): void {
    const key = this.key.valuesIn(record);
    const position = this.#arrivals++;
    if (position < this.#bypassUntil) {
      this.#putAside(key, part, position);
      return;
    }
    this.#open.add(this.#slotFor(key, position), part);
    if (this.#open.heapBytes > this.context.spill.bytes / 2) this.#putOpenAside();
  }

  /** Gives the groups in pages, and leaves none behind. */
  async *drain(): AsyncGenerator<FinishedGroup[]> {
    try {
      if (this.#aside.isEmpty) {
        for (const slots of slicesOf([...this.#slots.values()], PAGE_GROUPS)) {
          yield slots.map((slot) => this.#open.finish(slot));
        }
        return;
      }
      this.#putOpenAside();
      await this.#joinParts();
      yield* this.#aside.drain((entry) => {
        const slot = this.#reopen(entry);
        return this.#open.finish(slot);
      });
    } finally {
      this.clear();
    }
  }

  clear(): void {
    this.#forgetOpen();
    this.#aside.clear();
    this.#arrivals = 0;
    this.#bypassUntil = 0;
  }

  #slotFor(key: readonly Value[], position: number): number {
    const identity = key.length === 1 ? keyOf(key[0]) : jointKey(key);
    const known = this.#slots.get(identity);
    if (known !== undefined) return known;
    const copy = key.map((value) => this.codec.copy(value));
    const slot = this.#open.open(copy, identity?.length ?? 0, position);
    this.#slots.set(identity && detached(identity), slot);
    return slot;
  }

  #forgetOpen(): void {
    this.#slots.clear();
    this.#open = new OpenGroups(this.key, this.work, this.context);
  }

  #putOpenAside(): void {
    const open = this.#open;
    const records = this.#arrivals - open.positionAt(0);
    if (records < open.count * FEW_REPEATS) {
      this.#bypassUntil = this.#arrivals + records * BYPASS_FACTOR;
    }
    for (let slot = 0; slot < open.count; slot++) {
      this.#putAside(open.keyAt(slot), open.partAt(slot), open.positionAt(slot));
    }
    this.#forgetOpen();
  }

  #putAside(key: readonly Value[], part: Value, position: number): void {
    this.#aside.add(jointKey(key), this.#textOf(key, part), position);
  }

  async #joinParts(): Promise<void> {
    const keys = new IdentityWatch();
    const first = new KeptEntry();
    // A key that has one part after all goes back unread.
    let slot: number | undefined;
    const passOn = () => {
      if (first.isEmpty) return;
      if (slot === undefined) this.#aside.putBack(first);
      else
        this.#aside.putBack(first, this.#textOf(this.#open.keyAt(slot), this.#open.partAt(slot)));
    };

    await this.#aside.takeRepeats((entry) => {
      if (keys.isNew(entry)) {
        passOn();
        keys.moveTo(entry);
        first.keep(entry);
        slot = undefined;
      } else {
        slot ??= this.#reopen(first);
        this.#open.add(slot, this.#read(entry).part);
        this.#open.checkSize(slot);
      }
    });
    passOn();
  }

  /** Gives a slot for a group that was put aside, which lasts until the next call. */
  #reopen(entry: Entry): number {
    if (this.#open.heapBytes > READ_BACK_BYTES) this.#forgetOpen();
    const { key, part } = this.#read(entry);
    const slot = this.#open.open(key, entry.size, entry.position);
    this.#open.add(slot, part);
    return slot;
  }

  #textOf(key: readonly Value[], part: Value): string {
    return this.codec.encode([...key, ...asList(part)]);
  }

  #read({ text }: Entry): { key: Value[]; part: Value[] } {
    const values = asList(this.codec.decode(text));
    const keyLength = this.key.fields.length;
    return { key: values.slice(0, keyLength), part: values.slice(keyLength) };
  }
}
