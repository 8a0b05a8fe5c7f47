import type { Clock } from './clock.ts';

/** A clock that moves only when a test moves it. */
export class FakeClock implements Clock {
  #now: number;
  readonly #timers = new Set<{ time: number; work: () => void }>();

  constructor(start: string) {
    this.#now = Date.parse(start);
  }

  now(): number {
    return this.#now;
  }

  at(time: number, work: () => void): () => void {
    const timer = { time, work };
    this.#timers.add(timer);
    if (time <= this.#now) setImmediate(() => this.#timers.delete(timer) && work());
    return () => void this.#timers.delete(timer);
  }

  /** Stops at each timer on the way, and awaits `settle` there. */
  async advance(milliseconds: number, settle?: () => Promise<unknown>): Promise<void> {
    const end = this.#now + milliseconds;
    for (;;) {
      const [next] = [...this.#timers].sort((a, b) => a.time - b.time);
      if (!next || next.time > end) break;
      this.#timers.delete(next);
      this.#now = Math.max(this.#now, next.time);
      next.work();
      await settle?.();
    }
    this.#now = end;
  }
}
