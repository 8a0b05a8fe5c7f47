import type { Clock } from '../clock.ts';

export interface Allowance {
  most: number;
  /** Counted from a key's first event. */
  milliseconds: number;
}

/** Counts events for each key. Past `mostKeys` it forgets the oldest, which bounds its memory. */
export class Tally {
  readonly #windows = new Map<string, { count: number; endsAt: number }>();

  constructor(
    private readonly clock: Clock,
    private readonly allowance: Allowance,
    private readonly mostKeys = 20_000,
  ) {}

  /** Milliseconds until the key may have another event. */
  waitFor(key: string): number {
    const window = this.#open(key);
    return window && window.count >= this.allowance.most ? window.endsAt - this.clock.now() : 0;
  }

  /** Gives a function that takes the event back. */
  count(key: string): () => void {
    const window = this.#open(key) ?? this.#start(key);
    window.count++;
    return () => {
      if (--window.count === 0 && this.#windows.get(key) === window) this.clear(key);
    };
  }

  clear(key: string): void {
    this.#windows.delete(key);
  }

  #open(key: string) {
    const window = this.#windows.get(key);
    return window && window.endsAt > this.clock.now() ? window : undefined;
  }

  #start(key: string) {
    // A map keeps the order of insertion, so its first key then has the oldest window.
    this.clear(key);
    const [oldest] = this.#windows.keys();
    if (oldest !== undefined && this.#windows.size >= this.mostKeys) this.clear(oldest);
    const window = { count: 0, endsAt: this.clock.now() + this.allowance.milliseconds };
    this.#windows.set(key, window);
    return window;
  }
}
