/** A token bucket: `count` calls may come at once, and room for as many returns over `seconds`. */
export class RateLimit {
  #room: number;
  #countedAt = 0;

  constructor(
    readonly count: number,
    readonly seconds: number,
  ) {
    this.#room = count;
  }

  /** Gives 0 if the call may go ahead, and otherwise the whole seconds until one may. */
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
