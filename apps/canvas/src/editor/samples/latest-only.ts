/** Does one piece of work at a time. Whatever is asked for meanwhile comes down to one more. */
export class LatestOnly {
  #isWorking = false;
  #isWanted = false;
  #pause: ReturnType<typeof setTimeout> | undefined;

  /** `work` reads the latest state itself, and tells of its own failures. */
  constructor(private readonly work: () => Promise<void>) {}

  /** With a pause, it waits until nothing has been asked for in that long. */
  ask(pauseMilliseconds = 0): void {
    this.cancel();
    if (pauseMilliseconds > 0) {
      this.#pause = setTimeout(() => this.ask(), pauseMilliseconds);
      return;
    }
    this.#isWanted = true;
    if (!this.#isWorking) void this.#drain();
  }

  /** Work that has begun goes on. */
  cancel(): void {
    clearTimeout(this.#pause);
    this.#isWanted = false;
  }

  async #drain(): Promise<void> {
    this.#isWorking = true;
    try {
      while (this.#isWanted) {
        this.#isWanted = false;
        await this.work();
      }
    } finally {
      this.#isWorking = false;
    }
  }
}
