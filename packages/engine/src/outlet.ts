import { Batch } from './batch.ts';
import type { Item, Turn } from './item.ts';
import { planRouting, type Routing } from './planner.ts';
import type { StageServices } from './stage-services.ts';
import type { Link, Step } from './steps/step.ts';

/** How long a slow block holds finished records in order to send them as one batch. */
const GATHER_MILLISECONDS = 50;

/** Shared, since a loop that takes single records flushes millions of empty batches. */
const NOTHING_TO_WAIT_FOR = Promise.resolve();

/** Gathers a step's output into batches, and hands them down its wires in the right order. */
export class Outlet {
  #batch: Batch;
  #flushedAt = performance.now();
  readonly #routing: Routing;
  readonly #rememberAs: string | undefined;

  constructor(
    readonly step: Step,
    readonly links: readonly Link[],
    readonly stage: StageServices,
  ) {
    this.#routing = planRouting(links);
    this.#batch = this.#newBatch();
    this.#rememberAs = step.node.isRemembered ? step.node.name : undefined;
  }

  #newBatch(): Batch {
    return new Batch(this.#routing.way !== 'apart');
  }

  add(port: string, item: Item): void {
    this.#batch.add(
      port,
      this.#rememberAs === undefined ? item : item.rememberedAs(this.#rememberAs),
    );
  }

  /** Notes the text that the latest records were read from, and gives the batch's total. */
  weigh(textLength: number): number {
    if (!this.isEmpty) this.#batch.textLength += textLength;
    return this.#batch.textLength;
  }

  get isEmpty(): boolean {
    return this.#batch.size === 0;
  }

  get isFull(): boolean {
    return this.#batch.size >= this.stage.batchSize;
  }

  /** For a step that has just waited on something. */
  get isDue(): boolean {
    return (
      this.isFull ||
      this.step.mayEndEarly ||
      performance.now() - this.#flushedAt > GATHER_MILLISECONDS
    );
  }

  /** Resolves once everything downstream is done with the records: that is the backpressure. */
  flush(): Promise<void> {
    return this.isEmpty ? NOTHING_TO_WAIT_FOR : this.#send();
  }

  async #send(): Promise<void> {
    const batch = this.#batch;
    this.#batch = this.#newBatch();

    const startedAt = performance.now();
    try {
      const breath = this.stage.breathe(startedAt);
      if (breath) await breath;
      this.step.countSent(batch.shares);
      const routing = this.#routing;
      if (routing.way === 'apart') await this.#sendShares(batch);
      else if (routing.way === 'merge') await this.#sendAndMerge(batch, routing.joins);
      else await this.#sendInTurn(batch, routing.clashing);
    } finally {
      this.#flushedAt = performance.now();
      this.step.tally.milliseconds -= this.#flushedAt - startedAt;
    }
  }

  #sendShares(batch: Batch): Promise<void> {
    const only = this.links.length === 1 ? this.links[0] : undefined;
    if (!only) return this.#sendEachShare(batch);
    const share = batch.shares.get(only.port);
    return share ? only.target.receive(share) : NOTHING_TO_WAIT_FOR;
  }

  async #sendEachShare({ shares }: Batch): Promise<void> {
    for (const { port, target } of this.links) {
      const share = shares.get(port);
      if (share) await target.receive(share);
    }
  }

  async #sendAndMerge({ items, ports }: Batch, joins: readonly Step[]): Promise<void> {
    const numbered = new Batch(false);
    items.forEach((item, position) => {
      numbered.add(ports[position] ?? '', item.inTurn({ fork: this, position, outer: item.turn }));
    });
    const holds = joins.map((join) => ({ join, held: join.hold() }));
    try {
      await this.#sendShares(numbered);
    } finally {
      for (const join of joins) join.release();
    }
    for (const { join, held } of holds) {
      if (held.length === 0) continue;
      const arrivals = held.map((item) => ({ item, turn: this.#turnOf(item) }));
      // The sort is stable, so copies of one record stay in the order of their branches.
      arrivals.sort((left, right) => left.turn.position - right.turn.position);
      await join.receive(arrivals.map(({ item, turn }) => item.inTurn(turn.outer)));
    }
  }

  #turnOf(item: Item): Turn {
    for (let { turn } = item; turn; turn = turn.outer) if (turn.fork === this) return turn;
    throw new Error('A record reached a join without passing its fork.');
  }

  async #sendInTurn({ items, ports }: Batch, clashing: ReadonlySet<string>): Promise<void> {
    for (let start = 0, end = 1; start < items.length; start = end++) {
      const port = ports[start] ?? '';
      if (!clashing.has(port)) while (ports[end] === port) end++;
      const run = items.slice(start, end);
      for (const link of this.links) if (link.port === port) await link.target.receive(run);
    }
  }
}
