import type { Bindings, Page, Pointer, Store, Value } from '@millrace/kit';
import type { Journal } from '../commit/journal.ts';
import type { Origin } from '../item.ts';

/** A record of an incremental source that is to be sent. */
export interface Delivery extends Origin {
  readonly record: Value;
  /** Its place in the page. */
  readonly offset: number;
  /** Set where the cursor cannot be read. */
  readonly error?: Error | undefined;
}

export interface ReadPlan {
  /** The pointer as it will be committed if nothing is read. */
  pointer: Pointer;
  /** The id under which earlier deliveries are known, if any may be. */
  earlierId: string | undefined;
  /** False for a backfill or a preview, which leave the pointer alone. */
  isLive: boolean;
  journal: Journal;
  /** The source keys of open rejects, whose newer versions must be noticed. */
  watchedKeys: Set<string>;
}

/** Stands for the whole read, where a reject is of the parent record that it was for. */
const WHOLE_READ = '';

/** One read of an incremental source, under one pointer. This one follows a token or versions. */
export class PointerRead {
  constructor(
    protected readonly plan: ReadPlan,
    /** `$pointer` and `$until`. */
    readonly bindings: Bindings,
  ) {}

  get id(): string {
    return this.plan.pointer.id;
  }

  get earlierId(): string | undefined {
    return this.plan.earlierId;
  }

  get wasDelivered() {
    return wasDeliveredUnder(this.earlierId, this.plan.journal.store);
  }

  /** The records of a page that are to be sent. Nothing means all of them. */
  async admit({ token, item, completes, records }: Page): Promise<Delivery[] | undefined> {
    if (token !== undefined && token !== null) this.plan.pointer.value = token;
    if (item === undefined) return undefined;
    if (completes !== undefined) this.#stageItem(item, completes);
    const { trace } = this.originOf(item);
    return records.map((record, offset) => ({ record, offset, position: undefined, trace }));
  }

  /** For a reject that is to close when this item, or else this whole read, is next delivered. */
  originOf(item = WHOLE_READ): Origin {
    return {
      position: undefined,
      trace: () => ({ pointerId: this.id, key: item, position: null }),
    };
  }

  #stageItem(key: string, hash: string): void {
    const { journal, isLive } = this.plan;
    if (isLive)
      journal.staged.deliveries.push({
        pointerId: this.id,
        subject: key,
        key,
        hash,
        position: null,
      });
  }

  /** Stages all that is held in memory, and gives the rest of the state. */
  snapshot(): Value {
    const { kind, value, floor, ceiling } = this.plan.pointer;
    return { kind, value, floor, ceiling };
  }

  restore(state: Value): void {
    Object.assign(this.plan.pointer, state);
  }

  /** Called only when the source has been read to its end. */
  finish(): void {
    const { pointer, journal, isLive } = this.plan;
    this.snapshot();
    if (this.plan.watchedKeys.has(WHOLE_READ)) this.#stageItem(WHOLE_READ, '');
    // The commit prunes by the pointer's own floor.
    journal.staged.floors.delete(pointer.id);
    if (isLive) journal.staged.pointers.push({ ...pointer, updatedAt: new Date().toISOString() });
  }
}

/** Tells whether a version of an item was committed under this pointer. */
export function wasDeliveredUnder(pointerId: string | undefined, store: Pick<Store, 'pointers'>) {
  return async (key: string, version: string): Promise<boolean> =>
    pointerId !== undefined &&
    (await store.pointers.deliveredHashes(pointerId, [key])).get(key) === version;
}
