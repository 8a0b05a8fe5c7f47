import type { Loss } from './worker-process.ts';

/** How often a run may lose a worker, alone, to something that need not be its fault. */
export const MOST_LOSSES = 5;

/** Adds a loss to a run's earlier ones. There is an `error` if the run is to fail for it. */
export function weighLoss(loss: Loss, wasAlone: boolean, earlier: number) {
  const losses = earlier + Number(wasAlone);
  const isAtFault = wasAlone && (!loss.mayBeChance || losses >= MOST_LOSSES);
  return { losses, error: isAtFault ? `The run's worker ${loss.cause}` : undefined };
}

/** Runs that were in a worker when it died. Each goes on alone, which shows whose fault that was. */
export class Suspects {
  readonly #runs = new Map<string, { flow: string; losses: number }>();

  has(id: string): boolean {
    return this.#runs.has(id);
  }

  includeFlow(id: string): boolean {
    return [...this.#runs.values()].some(({ flow }) => flow === id);
  }

  /** Notes a loss, and gives the run's error if it is to fail for it. */
  blame({ id, flow }: { id: string; flow: string }, loss: Loss, wasAlone: boolean) {
    const { losses, error } = weighLoss(loss, wasAlone, this.#runs.get(id)?.losses ?? 0);
    this.#runs.set(id, { flow, losses });
    return error;
  }

  forget(id: string): void {
    this.#runs.delete(id);
  }
}
