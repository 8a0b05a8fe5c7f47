import { DataError, type Released } from '@millrace/kit';
import { runScope } from '../block-context.ts';
import { Item } from '../item.ts';
import { blaming } from '../signals.ts';
import { Tickets } from '../tickets.ts';
import { rejectingFeedersInLoop } from './rejecting-feeders.ts';
import type { Ending } from './step.ts';
import { TransformStep } from './transform-step.ts';

/** Runs a block with the trait `holds`, and streams out what it gives once its input has ended. */
export class HoldingStep extends TransformStep {
  readonly #tickets = new Tickets(this.node, this.stage.previewRecords !== undefined);
  readonly #issuesTickets = this.node.traits.holds === 'records';
  readonly #rejectingFeeders = rejectingFeedersInLoop(this.node);
  #hasRecords = false;
  /** Those of earlier visits to its loop. */
  #earlierRejects = 0;

  override reset(): void {
    super.reset();
    this.#earlierRejects = 0;
  }

  protected override process(items: readonly Item[]): Promise<void> {
    this.#hasRecords = true;
    return super.process(items);
  }

  protected override answer(item: Item) {
    const ticket = this.#issuesTickets ? this.#tickets.issue(item) : undefined;
    return this.instance.each(item.record, item, ticket);
  }

  override async drain(ending: Ending): Promise<void> {
    // What is around its own loop or call ends too. Records are left only if a stop cut that short.
    const isOwn = ending.of === this.enclosure;
    if (!isOwn && !this.#hasRecords) return;
    this.#hasRecords = false;
    const isComplete = !this.#takeRejects() && isOwn && !ending.wasCutShort;
    const startedAt = performance.now();
    try {
      await this.#sendReleased(ending, isComplete);
    } finally {
      this.#tickets.forget();
      this.tally.milliseconds += performance.now() - startedAt;
    }
  }

  /** Whether any record was rejected on its way here since the last ending. */
  #takeRejects(): boolean {
    const earlier = this.#earlierRejects;
    const tallies = this.#rejectingFeeders.map((feeder) => this.stage.run.tallyOf(feeder));
    this.#earlierRejects = tallies.reduce((total, { rejected }) => total + rejected, 0);
    return this.#earlierRejects > earlier;
  }

  async #sendReleased(ending: Ending, isComplete: boolean): Promise<void> {
    const { id, ports } = this.node;
    const pages = this.instance.release?.(isComplete)[Symbol.asyncIterator]();
    if (!pages) return;
    const itemOf = await this.#itemMaker(ending);
    try {
      do {
        const page = await blaming(id, () => pages.next());
        if (page.done) return;
        for (const released of page.value) {
          const item = itemOf(released);
          const { fault, port = ports[0] ?? 'out' } = released;
          if (fault === undefined) this.outlet.add(port, item);
          else await this.reject(item, new DataError(fault), { canReplay: false });
          if (this.outlet.isFull) await this.outlet.flush();
        }
        // The block cuts its pages by size, so a batch of large records is a small one.
        await this.outlet.flush();
      } while (!this.isClosed);
    } finally {
      await pages.return?.();
    }
  }

  /** A record with no ticket is the block's own, and comes from the visit or call that ended. */
  async #itemMaker({ of, item }: Ending): Promise<(released: Released) => Item> {
    const { name, namespace } = this.node;
    const known = of && item && { namespace: of.innerNamespace, item };
    const around = await runScope(namespace, this.stage.run, known);
    const { environment, visit } = around.trail;
    const placeOf = (index: number) =>
      `record ${index + 1} of "${name}"${around.place ? ` (for ${around.place})` : ''}`;
    const trail = { environment, visit, placeOf, fileOf: () => around.file };
    let made = 0;
    return ({ record, ticket }) =>
      ticket === undefined
        ? new Item(record, made++, trail, around.lineage, undefined, around.origin)
        : this.#tickets.redeem(ticket, record);
  }
}
