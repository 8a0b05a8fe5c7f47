import { FatalError, FieldError, type Fields, type Lifecycle, messageOf } from '@millrace/kit';
import { Footprint } from '../footprint.ts';
import type { Item } from '../item.ts';
import { Outlet } from '../outlet.ts';
import { needsSingleRecords } from '../planner.ts';
import { keepReject } from '../rejects.ts';
import { BlockFailure } from '../signals.ts';
import type { Node, StageServices } from '../stage-services.ts';
import type { Tally } from '../tally.ts';

export interface Link {
  port: string;
  target: Step;
}

/** A loop, or a call that keeps its calls apart. */
export interface Enclosure {
  /** That of the items which it sends in. */
  readonly innerNamespace: string;
}

/** The end of a visit to a loop, of a call or, with no `of`, of the stage's records. */
export interface Ending {
  of?: Enclosure;
  /** What the visit or the call began with. */
  item?: Item;
  wasCutShort: boolean;
}

/** A node at run time. Counting, timing, pacing and error routing wrap the block from here. */
export abstract class Step {
  readonly links: Link[] = [];
  readonly tally: Tally;
  readonly footprint: Footprint;
  /** That of all the steps downstream. */
  later = new Footprint();
  /** Whether one record in can be any number of records out. */
  multiplies: boolean = false;
  /** Whether full `limit` blocks can leave it with nowhere to send records. */
  canClose = false;
  /** Whether a record that it sends can mean that it gets no further one. */
  mayEndEarly = false;
  /** The nearest one around it. Steps are planned last to first, so the first to ask is that. */
  enclosure: Enclosure | undefined;
  /** On a resume: a root whose work the checkpoint already holds. */
  skipsRecords = false;
  protected takesSingleRecords = false;
  protected outlet: Outlet;
  #isClosed = false;
  /** The nearest step downstream that does more than close when its one target does. */
  #nextToAsk: Step | undefined;
  readonly #holds: Item[][] = [];

  constructor(
    readonly node: Node,
    protected readonly stage: StageServices,
    /** False for a step that only carries records on behalf of `node`. */
    protected readonly isTheBlock = true,
  ) {
    this.tally = stage.run.tallyOf(node);
    this.footprint = Footprint.of(isTheBlock ? node : undefined);
    this.outlet = new Outlet(this, [], stage);
  }

  /** Starts the block, if the step has one. */
  async start(): Promise<Lifecycle | undefined> {
    return undefined;
  }

  /** The block's commit steps, once it has started. */
  get started(): Lifecycle | undefined {
    return undefined;
  }

  protected abstract process(items: readonly Item[]): Promise<void>;

  /** Sends on any records that the block is holding. */
  async drain(_ending: Ending): Promise<void> {}

  /** Makes it ready for a fresh start of its stage. */
  reset(): void {
    this.skipsRecords = false;
    this.#isClosed = false;
    this.plan();
  }

  /** Called once the steps downstream are linked and planned. */
  plan(): void {
    const targets = this.links.map((link) => link.target);
    this.canClose = targets.length > 0 && targets.every((t) => t.canClose || t.footprint.hasLimit);
    const [next] = targets;
    const onlyRelays = next?.canClose && !next.canFill && next.links.length === 1;
    this.#nextToAsk = onlyRelays ? next.#nextToAsk : next;
    this.later = Footprint.ofAll(targets.flatMap((each) => [each, { footprint: each.later }]));
    this.mayEndEarly = this.canClose || this.later.stops;
    const asksForSingle = this.isTheBlock && this.node.traits.oneAtATime === true;
    this.takesSingleRecords = asksForSingle || needsSingleRecords(this);
    this.outlet = new Outlet(this, this.links, this.stage);
  }

  get isClosed(): boolean {
    this.#isClosed ||= this.#leadsOnlyToFull();
    return this.#isClosed;
  }

  /** It recurses only at forks, as a chain may be longer than the stack is deep. */
  #leadsOnlyToFull(): boolean {
    for (let step: Step | undefined = this; step; step = step.#nextToAsk) {
      if (step.#isClosed || step.isFull()) return true;
      if (!step.canClose) return false;
      if (step.links.length > 1) return step.links.every((link) => link.target.isClosed);
    }
    return false;
  }

  /** Whether `isFull` can ever hold. */
  protected get canFill(): boolean {
    return this.footprint.hasLimit;
  }

  protected isFull(): boolean {
    return false;
  }

  async receive(items: readonly Item[]): Promise<void> {
    if (this.skipsRecords) return;
    const held = this.#holds.at(-1);
    if (held) {
      for (const item of items) held.push(item);
      return;
    }
    const startedAt = performance.now();
    try {
      const size = this.takesSingleRecords ? 1 : items.length;
      for (let at = 0; at < items.length && !this.isClosed; at += size) {
        const batch = size === items.length ? items : items.slice(at, at + size);
        if (this.isTheBlock) this.tally.addReceived(batch);
        await this.process(batch);
        await this.settle();
      }
    } finally {
      this.tally.milliseconds += performance.now() - startedAt;
    }
  }

  /** Until `release`, arriving records are put in the list that this gives. */
  hold(): Item[] {
    const held: Item[] = [];
    this.#holds.push(held);
    return held;
  }

  get isHolding(): boolean {
    return this.#holds.length > 0;
  }

  release(): void {
    this.#holds.pop();
  }

  countSent(shares: ReadonlyMap<string, readonly Item[]>): void {
    for (const [port, share] of shares) {
      this.tally.addSent(port, share.length);
      if (port !== 'error') this.tally.sampleSent(share, port === this.node.ports[0]);
    }
  }

  /** Sends on all that the step has finished. */
  protected settle(): Promise<void> {
    return this.outlet.flush();
  }

  /** Applies `onError` to a record. */
  protected async reject(
    item: Item,
    error: unknown,
    { isFatal = false, canReplay = true } = {},
  ): Promise<void> {
    this.stage.signal.throwIfAborted();
    const onError = isFatal || error instanceof FatalError ? 'stop' : this.node.onError;
    // One record at a time, the earlier records might have ended the work before this one came.
    if (this.mayEndEarly || onError === 'stop') await this.settle();
    if (this.isClosed) return;

    const { place, record } = item;
    const block = this.node.id;
    if (onError === 'stop') throw new BlockFailure(block, error, place, record);
    this.tally.rejected++;
    markCallsFailed(this.node, item);
    const cause = this.stage.run.redact(messageOf(error));
    if (onError === 'warn') {
      this.tally.hasWarned = true;
      return keepReject(this.stage, { block, place, record, cause }, item, canReplay);
    }
    const where: Fields = place === undefined ? {} : { place };
    const fault = error instanceof FieldError ? this.#partsOf(error) : {};
    this.outlet.add('error', item.with({ error: cause, block, ...where, ...fault, record }));
  }

  #partsOf({ field, value = null, reason }: FieldError): Fields {
    return { field, value, reason: this.stage.run.redact(reason) };
  }
}

/** Marks each call from the block's own sub-flow out to the one whose `onError` it follows. */
function markCallsFailed({ namespace, answersTo }: Node, item: Item): void {
  if (!answersTo) return;
  const calls = namespace.slice(answersTo.namespace.length).split('/').length - 1;
  let inner: Item | undefined = item;
  for (let left = calls; inner && left > 0; left--) {
    inner.trail.environment.hasFailed = true;
    inner = inner.trail.environment.caller;
  }
}
