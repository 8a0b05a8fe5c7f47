import type { Clock } from './clock.ts';

interface Entry<Held> {
  value: Held;
  size: number;
  expiresAt: number;
}

export interface Bounds {
  /** Of all entries together, in whatever unit `set` is given. */
  size: number;
  milliseconds?: number;
}

/** Forgets an entry when its time is up, and the least recently used ones when it is full. */
export class BoundedCache<Held> {
  /** In the order of their last use. */
  readonly #entries = new Map<string, Entry<Held>>();
  #size = 0;

  constructor(
    private readonly bounds: Bounds,
    private readonly clock: Pick<Clock, 'now'> = Date,
  ) {}

  get(key: string): Held | undefined {
    const entry = this.#entries.get(key);
    if (!entry) return undefined;
    this.delete(key);
    if (entry.expiresAt <= this.clock.now()) return undefined;
    this.#add(key, entry);
    return entry.value;
  }

  set(key: string, value: Held, size = 1): void {
    this.delete(key);
    if (size > this.bounds.size) return;
    const now = this.clock.now();
    const expiresAt = now + (this.bounds.milliseconds ?? Number.POSITIVE_INFINITY);
    this.#add(key, { value, size, expiresAt });
    for (const [oldest, entry] of this.#entries) {
      if (this.#size <= this.bounds.size && entry.expiresAt > now) return;
      this.delete(oldest);
    }
  }

  delete(key: string): void {
    this.#size -= this.#entries.get(key)?.size ?? 0;
    this.#entries.delete(key);
  }

  #add(key: string, entry: Entry<Held>): void {
    this.#entries.set(key, entry);
    this.#size += entry.size;
  }
}
