import type { Loss } from './worker-process.ts';

/** How often a run may lose a worker, alone, to something that need not be its fault. */
const MOST_LOSSES = 5;

/** Runs that were in a worker when it died. Each goes on alone, which shows whose fault that was. */
export class Suspects {
  readonly #runs = new Map<string, { flow: string; losses: number }>();

  has(id: string): boolean {
    return this.#runs.has(id);
  }

  includeFlow(id: string): boolean {
    return [...this.#runs.values()].some(({ flow }) => flow === id);
  }

  /** Notes a loss, and says whether the run is to fail for it. */
  blame({ id, flow }: { id: string; flow: string }, loss: Loss, wasAlone: boolean): boolean {
    const losses = (this.#runs.get(id)?.losses ?? 0) + Number(wasAlone);
    this.#runs.set(id, { flow, losses });
    return wasAlone && (!loss.mayBeChance || losses >= MOST_LOSSES);
  }

  forget(id: string): void {
    this.#runs.delete(id);
  }
}
