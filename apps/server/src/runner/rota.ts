/** Which flows may have a run to start, the one that has waited longest first. */
export class Rota {
  readonly #waiting = new Set<string>();
  /** Flows that keep their place but miss their turn, each with the run that is in its way. */
  readonly #resting = new Map<string, string | undefined>();

  /** A flow that is already waiting keeps its place. */
  add(flow: string): void {
    this.#waiting.add(flow);
  }

  remove(flow: string): void {
    this.#waiting.delete(flow);
  }

  /** Until `endRests`, or until the run `behind` has ended. */
  rest(flow: string, behind?: string): void {
    this.#resting.set(flow, behind);
  }

  endRestsBehind(run: string): void {
    for (const [flow, behind] of this.#resting) if (behind === run) this.#resting.delete(flow);
  }

  endRests(): void {
    this.#resting.clear();
  }

  /** Each once, though it is added again meanwhile. */
  *inTurn(): Iterable<string> {
    for (const flow of [...this.#waiting]) if (!this.#resting.has(flow)) yield flow;
  }
}
