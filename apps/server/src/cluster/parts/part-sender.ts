import { randomUUID } from 'node:crypto';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { FinishedPart } from '@millrace/engine';
import { FatalError } from '@millrace/kit';
import type { SharedDatabase, SqlStore } from '@millrace/store';
import { type PartState, partIsGone, SqlParts } from '@millrace/store/server/parts';
import { offerParts } from './offer-parts.ts';

const SHORTEST_WAIT_MILLISECONDS = 25;
const LONGEST_WAIT_MILLISECONDS = 1000;

interface Awaited {
  id: string;
  order: string;
  signal: AbortSignal;
  isStored: boolean;
  /** When its job was last put on the queue. */
  offeredAt: number;
  resolve(state: PartState): void;
  reject(error: unknown): void;
}

/** One run's side: it puts parts on the queue, and watches the store for their ends. */
export class PartSender {
  readonly #parts: SqlParts;
  readonly #awaited = new Set<Awaited>();
  #isWatching = false;
  #lastNewsAt = 0;

  constructor(
    private readonly runId: string,
    store: SqlStore,
    private readonly shared: SharedDatabase,
  ) {
    this.#parts = new SqlParts(store);
  }

  async send(order: string, signal: AbortSignal): Promise<FinishedPart> {
    const id = randomUUID();
    const parts = this.#parts;
    const discard = () => parts.remove(id);
    try {
      const state = await this.#untilEnded({ id, order, signal });
      const { failure, chunks: count } = state;
      if (count === null) throw new FatalError(failure ?? 'A part of the source was not read.');
      return {
        async *chunks() {
          for (let number = 0; number < count; number++) yield await parts.chunk(state, number);
        },
        discard,
      };
    } catch (error) {
      await discard();
      throw error;
    }
  }

  #untilEnded(part: Pick<Awaited, 'id' | 'order' | 'signal'>): Promise<PartState> {
    return new Promise((resolve, reject) => {
      this.#awaited.add({ ...part, isStored: false, offeredAt: 0, resolve, reject });
      if (!this.#isWatching) void this.#watch();
    });
  }

  async #watch(): Promise<void> {
    this.#isWatching = true;
    try {
      // Parts that are sent together are stored together.
      await setImmediate();
      while (this.#awaited.size > 0) {
        await this.#storeNew();
        await this.#offer();
        await setTimeout(this.#wait);
        await this.#collect();
      }
    } catch (error) {
      for (const { reject } of this.#awaited) reject(error);
      this.#awaited.clear();
    }
    this.#isWatching = false;
  }

  /** The longer parts take, the less a late look costs. */
  get #wait(): number {
    const wait = (Date.now() - this.#lastNewsAt) / 20;
    return Math.min(Math.max(wait, SHORTEST_WAIT_MILLISECONDS), LONGEST_WAIT_MILLISECONDS);
  }

  async #storeNew(): Promise<void> {
    const fresh = [...this.#awaited].filter(({ isStored }) => !isStored);
    if (fresh.length === 0) return;
    await this.#parts.add(this.runId, fresh);
    for (const part of fresh) part.isStored = true;
    this.#lastNewsAt = Date.now();
  }

  /** Again after each lease, in case a job was lost. */
  async #offer(): Promise<void> {
    const now = Date.now();
    const due = [...this.#awaited].filter(
      ({ isStored, offeredAt }) => isStored && now - offeredAt > this.shared.leaseSeconds * 1000,
    );
    if (due.length === 0) return;
    const ids = due.map(({ id }) => id);
    if (!(await offerParts(this.shared, ids))) return;
    for (const part of due) part.offeredAt = now;
  }

  async #collect(): Promise<void> {
    const stored = [...this.#awaited].filter(({ isStored }) => isStored);
    const states = await this.#parts.statesOf(this.runId);
    for (const part of stored) {
      const state = states.find(({ id }) => id === part.id);
      if (part.signal.aborted) part.reject(part.signal.reason);
      else if (!state) part.reject(partIsGone());
      else if (state.chunks !== null || state.failure !== null) part.resolve(state);
      else continue;
      this.#awaited.delete(part);
      this.#lastNewsAt = Date.now();
    }
  }
}
