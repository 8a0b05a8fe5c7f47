import type { Database } from '@millrace/store';
import { drawFromBucket } from '@millrace/store/server/allowances';

/** A token bucket: `count` calls may come at once, and room for as many returns over `seconds`. */
export interface RateLimit {
  readonly count: number;
  readonly seconds: number;
  /** Gives 0 if the call may go ahead, and otherwise the whole seconds until one may. */
  take(now: number): number | Promise<number>;
}

/** For a server that is the only one, where a call must cost no query. */
export class OwnRateLimit implements RateLimit {
  #room: number;
  #countedAt = 0;

  constructor(
    readonly count: number,
    readonly seconds: number,
  ) {
    this.#room = count;
  }

  take(now: number): number {
    // A clock that was set back must not take room away.
    const elapsed = Math.max(0, now - this.#countedAt) / 1000;
    this.#room = Math.min(this.count, this.#room + (elapsed * this.count) / this.seconds);
    this.#countedAt = now;
    if (this.#room < 1) return Math.ceil(((1 - this.#room) * this.seconds) / this.count);
    this.#room--;
    return 0;
  }
}

/** One bucket in the store, for all servers. */
export class SharedRateLimit implements RateLimit {
  /** Until then, a flood is refused without a query. */
  #emptyUntil = 0;

  constructor(
    private readonly database: Database,
    private readonly path: string,
    readonly count: number,
    readonly seconds: number,
  ) {}

  async take(now: number): Promise<number> {
    const { database, path, count, seconds } = this;
    if (now >= this.#emptyUntil) {
      const key = `calls ${path} ${count} ${seconds}`;
      const bucket = { key, most: count, milliseconds: seconds * 1000 };
      const wait = await drawFromBucket(database, bucket, now);
      if (wait === 0) return 0;
      this.#emptyUntil = now + wait;
    }
    return Math.ceil((this.#emptyUntil - now) / 1000);
  }
}
