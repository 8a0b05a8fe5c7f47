import { asList, FatalError, type Value } from '@millrace/kit';
import {
  type Codec,
  detached,
  HEAP_PER_BYTE,
  IdentityWatch,
  jointKey,
  type RecordKey,
  Sorter,
  SortKey,
  type SpillContext,
} from '@millrace/kit/spill';
import { type Accumulator, addPart } from './accumulators.ts';

/** What `Groups` needs of the state of one group. */
export type GroupState = Omit<Accumulator, 'result'>;

interface Group<State> {
  /** The values of its key, as the codec's text. */
  readonly key: string;
  /** That of its first record. */
  readonly position: number;
  readonly state: State;
}

export interface FinishedGroup<State> {
  key: readonly Value[];
  state: State;
}

const BYTES_PER_GROUP = 300;
/** Under this many records to a group, memory saves no work. */
const FEW_REPEATS = 1.5;
/** This many times as many records then go straight to the sorter, before it is tried again. */
const BYPASS_FACTOR = 32;
const PAGE_GROUPS = 1000;

export function* slicesOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let first = 0; first < items.length; first += size) yield items.slice(first, first + size);
}

/**
 * Gathers records by key. Groups grow in memory until they fill their share, and then go to a
 * sorter as parts. At the end the parts of each key are joined, and sorted by first appearance.
 */
export class Groups<State extends GroupState> {
  readonly #open = new Map<string, Group<State>>();
  readonly #byKey: Sorter;
  readonly #byArrival: Sorter;
  readonly #sortKey = new SortKey();
  #openBytes = 0;
  #openedAt = 0;
  #arrivals = 0;
  #bypassUntil = 0;

  constructor(
    private readonly key: RecordKey,
    private readonly start: () => State,
    private readonly codec: Codec,
    private readonly context: SpillContext,
  ) {
    this.#byKey = new Sorter(context);
    this.#byArrival = new Sorter(context);
  }

  get isEmpty(): boolean {
    return this.#arrivals === 0;
  }

  add(record: Value, part: Value): void {
    const values = this.key.valuesIn(record);
    const identity = jointKey(values);
    const position = this.#arrivals++;
    if (position < this.#bypassUntil) {
      this.#putAside(identity, this.#textOf(this.codec.encode(values), part), position);
      return;
    }

    let group = this.#open.get(identity);
    if (!group) {
      group = { key: this.codec.encode(values), position, state: this.start() };
      if (this.#open.size === 0) this.#openedAt = position;
      this.#open.set(detached(identity), group);
      this.#openBytes += BYTES_PER_GROUP + (identity.length + group.state.bytes) * HEAP_PER_BYTE;
    }
    this.#openBytes += addPart(group.state, part) * HEAP_PER_BYTE;
    if (this.#openBytes > this.context.spill.bytes / 2) this.#putOpenAside();
  }

  /** Gives the groups in pages, and leaves none behind. */
  async *drain(): AsyncGenerator<FinishedGroup<State>[]> {
    const resultOf = ({ key, state }: Group<State>) => {
      this.#checkSize(key, state);
      return { key: asList(this.codec.decode(key)), state };
    };
    try {
      if (this.#byKey.totalBytes === 0) {
        for (const page of slicesOf([...this.#open.values()], PAGE_GROUPS))
          yield page.map(resultOf);
        return;
      }
      this.#putOpenAside();
      await this.#joinParts();
      yield* this.#byArrival.drain(({ text, position }) => resultOf(this.#groupOf(text, position)));
    } finally {
      this.clear();
    }
  }

  clear(): void {
    this.#open.clear();
    this.#byKey.clear();
    this.#byArrival.clear();
    this.#openBytes = 0;
    this.#arrivals = 0;
    this.#bypassUntil = 0;
  }

  #putOpenAside(): void {
    const records = this.#arrivals - this.#openedAt;
    if (records < this.#open.size * FEW_REPEATS)
      this.#bypassUntil = this.#arrivals + records * BYPASS_FACTOR;
    for (const [identity, { key, state, position }] of this.#open) {
      this.#putAside(identity, this.#textOf(key, state.asPart()), position);
    }
    this.#open.clear();
    this.#openBytes = 0;
  }

  #putAside(identity: string, text: string, position: number): void {
    this.#byKey.add(this.#sortKey.clear().identity(identity), text, position);
  }

  /** The sort is stable, so the parts of a key come in their order. */
  async #joinParts(): Promise<void> {
    const keys = new IdentityWatch();
    let first: { text: string; position: number } | undefined;
    // A key with one part, as most have where there are many keys, is passed on unread.
    let joined: Group<State> | undefined;
    const passOn = () => {
      if (!first) return;
      const text = joined ? this.#textOf(joined.key, joined.state.asPart()) : first.text;
      this.#byArrival.add(this.#sortKey.clear().double(first.position), text);
    };

    await this.#byKey.drainInto((entry) => {
      if (!first || keys.isNew(entry)) {
        passOn();
        keys.moveTo(entry);
        first = { text: entry.text, position: entry.position };
        joined = undefined;
      } else {
        joined ??= this.#groupOf(first.text, first.position);
        joined.state.add(this.#partIn(entry.text));
        this.#checkSize(joined.key, joined.state);
      }
    });
    passOn();
  }

  #textOf(key: string, part: Value): string {
    return `${key}\n${this.codec.encode(part)}`;
  }

  #partIn(text: string): Value {
    return this.codec.decode(text.slice(text.indexOf('\n') + 1));
  }

  #groupOf(text: string, position: number): Group<State> {
    const state = this.start();
    state.add(this.#partIn(text));
    return { key: text.slice(0, text.indexOf('\n')), position, state };
  }

  #checkSize(key: string, { bytes }: State): void {
    const { recordMegabytes } = this.context.limits;
    if (bytes <= recordMegabytes * 2 ** 20) return;
    const which = this.key.describe(asList(this.codec.decode(key))) || 'all records';
    throw new FatalError(
      `The result for ${which} comes to more than ${recordMegabytes} MB. The flow's "limits.recordMegabytes" raises the limit.`,
    );
  }
}
