import type { WaitingRun } from '@millrace/store/server/queue-limits';
import type { Clock } from '../clock.ts';

/** The waits of runs that are gathering calls. */
export class BatchTimers {
  readonly #callOffs = new Map<string, () => void>();

  constructor(private readonly clock: Clock) {}

  /** If the run is not due, `onDue` is called once it is. */
  isDue({ id, dueAt }: WaitingRun, onDue: () => void): boolean {
    const isDue = dueAt === null || dueAt <= this.clock.now();
    if (isDue) {
      this.#callOffs.get(id)?.();
      this.#callOffs.delete(id);
    } else if (!this.#callOffs.has(id)) {
      const ring = () => {
        this.#callOffs.delete(id);
        onDue();
      };
      this.#callOffs.set(id, this.clock.at(dueAt, ring));
    }
    return isDue;
  }

  stop(): void {
    for (const callOff of this.#callOffs.values()) callOff();
  }
}
