import { setMaxListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import {
  type BadRecord,
  type Fields,
  messageOf,
  type Page,
  type Source,
  scopeWith,
} from '@millrace/kit';
import { AccountError } from '@millrace/kit/http-errors';
import { contentDigest } from '../digest.ts';
import type { Item, Trail } from '../item.ts';
import { openRead } from '../sync/open-read.ts';
import type { Delivery, PointerRead } from '../sync/pointer-read.ts';
import { BlockStep } from './block-step.ts';
import { AT_START, type Bookmark, StaleCheckpoint } from './bookmark.ts';
import { PageReader } from './page-reader.ts';

/** From this size on, a page is worth a turn of the event loop to get the next request out. */
const LARGE_PAGE = 100;

/** The source's work for one incoming record. */
interface Reading {
  parent: Item;
  pages: PageReader;
  /** Set by the time of the first page, if the source is incremental. */
  pointer?: PointerRead;
  /** The `$index` of the next record. */
  index: number;
  isResuming: boolean;
}

export class SourceStep extends BlockStep<Source> {
  override readonly multiplies = true;
  /** The last place at which nothing was in flight behind this source. */
  bookmark = AT_START;
  /** An incremental read that began and did not reach its end. */
  wasCutShort = false;
  /** Replaced only once it has been used: making one for each batch would be slow. */
  #reading: AbortController | undefined;
  #previewed = 0;
  #keepsBookmarks = false;
  /** The sources that this one feeds, which count their records from its bookmark. */
  readonly #inner: SourceStep[] = [];
  #parents = { count: 0, digest: '' };
  #resumeAt: Bookmark | undefined;
  /** What the calls of a batch have asked of an incremental source. */
  readonly #requests = new Set<string>();

  keepBookmarks(outer: readonly SourceStep[]): void {
    this.#keepsBookmarks = true;
    for (const source of outer) source.#inner.push(this);
  }

  resumeAt(bookmark: Bookmark): void {
    this.bookmark = bookmark;
    if (bookmark.parents > 0 || bookmark.page) this.#resumeAt = bookmark;
    this.tally.received = bookmark.received;
    this.tally.restoreSent(bookmark.sent);
  }

  override reset(): void {
    super.reset();
    this.bookmark = AT_START;
    this.wasCutShort = false;
    this.#requests.clear();
    this.#parents = { count: 0, digest: '' };
    this.#resumeAt = undefined;
  }

  override async drain(): Promise<void> {
    if (this.#resumeAt)
      throw new StaleCheckpoint(`"${this.node.id}" got fewer records than before.`);
  }

  protected async process(items: readonly Item[]): Promise<void> {
    const asking = this.stage.run.starts.length > 1 ? await this.#withoutRepeats(items) : items;
    const parents = this.#resumeAt ? this.#withoutDone(asking, this.#resumeAt) : asking;
    const concurrency = this.node.traits.concurrency ?? 1;
    const open: Reading[] = [];
    try {
      for (let position = 0; position < parents.length; position++) {
        const upcoming = parents.slice(position + open.length, position + concurrency);
        open.push(...upcoming.map((parent) => this.#open(parent)));
        const [reading] = open;
        if (reading) await this.#readAll(reading);
        if (!reading?.pages.isFinished || this.isClosed) break;
        open.shift();
      }
    } finally {
      if (open.some(({ pages }) => !pages.isFinished)) {
        this.wasCutShort ||= this.node.traits.incremental !== undefined;
        this.#reading?.abort();
        this.#reading = undefined;
        await Promise.all(open.map(({ pages }) => pages.close()));
      }
    }
  }

  /** A pointer moves only at the commit, so each call of a batch would get the same changes. */
  async #withoutRepeats(calls: readonly Item[]): Promise<readonly Item[]> {
    const sync = this.stage.run.syncs.get(this.node);
    if (!sync) return calls;
    const fresh: Item[] = [];
    for (const call of calls) {
      // The read of a call whose formulas fail is the one to say so.
      const request = await sync.requestOf(call.record, call).catch(() => undefined);
      if (request === undefined || !this.#requests.has(request)) fresh.push(call);
      if (request !== undefined) this.#requests.add(request);
    }
    return fresh;
  }

  /** Leaves out the records that the checkpoint had finished, if they are still the same ones. */
  #withoutDone(items: readonly Item[], { parents, digest, page }: Bookmark): readonly Item[] {
    const done = items.slice(0, parents - this.#parents.count);
    for (const item of done) this.#countParent(item);
    const current = items[done.length];
    if (this.#parents.count < parents || (page && !current)) return [];

    if (digest !== (page && current ? this.#digestWith(current) : this.#parents.digest)) {
      throw new StaleCheckpoint(`"${this.node.id}" got other records than before.`);
    }
    if (!page) this.#resumeAt = undefined;
    return items.slice(done.length);
  }

  #open(parent: Item): Reading {
    const resumed = this.#resumeAt?.page;
    this.#resumeAt = undefined;
    const signal = this.#readingSignal();
    const sync = this.stage.run.syncs.get(this.node);
    // With a variable in common, the blocks downstream decide what the next page's request is.
    const readsAhead = !this.takesSingleRecords && this.stage.previewRecords === undefined;

    const start = async () => {
      const pointer = sync && (await openRead(sync, parent, this.stage, this.tally));
      if (pointer) reading.pointer = pointer;
      if (resumed) pointer?.restore(resumed.pointer);
      const scope = pointer ? scopeWith(pointer.bindings, parent) : parent;
      const options = { signal, resumeFrom: resumed?.resume, wasDelivered: pointer?.wasDelivered };
      const { node, stage, instance: source } = this;
      if (!node.traits.split) return source.read(parent.record, scope, options);
      const { readSplit } = await import('../split/read-split.ts');
      const read = { node, stage, source, record: parent.record, scope, options, readsAhead };
      return readSplit(node.traits.split, { ...read, earlierPointer: pointer?.earlierId });
    };
    const pages = new PageReader(start, readsAhead);
    const reading: Reading = { parent, pages, index: resumed?.index ?? 0, isResuming: !!resumed };
    return reading;
  }

  #readingSignal(): AbortSignal {
    if (this.#reading) return this.#reading.signal;
    const reading = new AbortController();
    setMaxListeners(0, reading.signal);
    const { signal } = this.stage;
    signal.addEventListener('abort', () => reading.abort(signal.reason), {
      signal: reading.signal,
    });
    this.#reading = reading;
    return reading.signal;
  }

  async #readAll(reading: Reading): Promise<void> {
    const { parent } = reading;
    while (!this.isClosed) {
      let page: Page | BadRecord | undefined;
      try {
        page = await reading.pages.next();
      } catch (error) {
        await this.#readFailed(reading, error);
        return this.#countParent(parent);
      }
      reading.isResuming = false;
      if (!page) {
        reading.pointer?.finish();
        this.#countParent(parent);
        return this.#pause(reading, () => null);
      }

      if ('error' in page) {
        const { place, file } = page;
        const item = parent.child(
          page.record,
          reading.index++,
          trailOf(
            parent,
            () => place,
            () => file,
          ),
          page.item === undefined ? undefined : reading.pointer?.originOf(page.item),
        );
        await this.reject(item, page.error, { canReplay: false });
        await this.#pause(reading);
      } else {
        if (page.records.length >= LARGE_PAGE) await setImmediate();
        await this.#send(page, await reading.pointer?.admit(page), reading);
        const { resume } = page;
        const { index, pointer } = reading;
        const position = () => ({
          resume: resume ?? null,
          index,
          pointer: pointer?.snapshot() ?? null,
        });
        await this.#pause(reading, resume === undefined ? undefined : position);
      }
    }
  }

  #readFailed({ parent, pointer, index, isResuming }: Reading, error: unknown): Promise<void> {
    this.stage.signal.throwIfAborted();
    // A used-up quota says nothing of the checkpoint, and a new start would meet it too.
    if (isResuming && !(error instanceof AccountError)) throw new StaleCheckpoint(messageOf(error));
    // Going on would publish a part as if it were the whole, or deliver it again in the next run.
    const { info, behindIncremental } = this.stage.run;
    const rebuilds = info.mode === 'full' && (!!pointer || behindIncremental.has(this.node));
    const isFatal = parent.place === undefined || rebuilds || (!!pointer && index > 0);
    const failed = pointer
      ? parent.child(parent.record, parent.index, parent.trail, pointer.originOf())
      : parent;
    return this.reject(failed, error, { isFatal });
  }

  async #send(page: Page, deliveries: Delivery[] | undefined, reading: Reading): Promise<void> {
    const { outlet } = this;
    const { parent, index: first } = reading;
    const offsetOf = (index: number) => deliveries?.[index - first]?.offset ?? index - first;
    const trail = trailOf(
      parent,
      (index) => page.placeOf(offsetOf(index)),
      (index) => page.fileOf?.(offsetOf(index)),
    );

    const count = Math.min((deliveries ?? page.records).length, this.#previewLeft);
    this.#previewed += count;
    for (let at = 0; at < count; at++) {
      const delivery = deliveries?.[at];
      const record = delivery ? delivery.record : (page.records[at] ?? null);
      const item = parent.child(record, reading.index++, trail, delivery);
      if (delivery?.error) await this.reject(item, delivery.error, { canReplay: false });
      else outlet.add('out', item);
      if (outlet.isFull) await outlet.flush();
    }
  }

  /** Between pages. `position` is given where reading could later go on from here. */
  async #pause(reading: Reading, position?: () => Bookmark['page']): Promise<void> {
    const { stage, outlet } = this;
    await stage.breathe(performance.now());
    await stage.journal.spillIfLarge();
    const canMark = !!position && this.#inner.every((inner) => !inner.#resumeAt);
    const isDue = canMark && this.#keepsBookmarks && stage.checkpoints.isDueAt(this);
    const isCheckpoint = isDue && !(await hasReadEverything(reading));
    if (isCheckpoint || outlet.isDue) await outlet.flush();
    if (!canMark || !(isCheckpoint || (this.#inner.length > 0 && outlet.isEmpty))) return;

    const digest = reading.pages.isFinished
      ? this.#parents.digest
      : this.#digestWith(reading.parent);
    const { sent } = this.tally;
    this.bookmark = {
      ...this.bookmark,
      parents: this.#parents.count,
      digest,
      sent,
      page: position(),
    };
    for (const inner of this.#inner) inner.#countFromHere();
    if (isCheckpoint) await stage.checkpoints.save(this);
  }

  #countFromHere(): void {
    this.#parents = { count: 0, digest: '' };
    this.bookmark = { ...AT_START, received: this.tally.received, sent: this.tally.sent };
  }

  #countParent(parent: Item): void {
    if (!this.#keepsBookmarks) return;
    this.#parents = { count: this.#parents.count + 1, digest: this.#digestWith(parent) };
  }

  #digestWith(parent: Item): string {
    return contentDigest([this.#parents.digest, parent.record]);
  }

  get #previewLeft(): number {
    return (this.stage.previewRecords ?? Number.POSITIVE_INFINITY) - this.#previewed;
  }

  protected override isFull(): boolean {
    return this.#previewLeft <= 0;
  }
}

/** A resume from there would ask the source for nothing, and publish old records as a new run's. */
async function hasReadEverything({ parent, pages }: Reading): Promise<boolean> {
  const isOnlyRead = parent.place === undefined;
  return isOnlyRead && (pages.isFinished || (await pages.isAtEnd()));
}

function trailOf(
  parent: Item,
  placeOf: (index: number) => string,
  ownFileOf: (index: number) => Fields | undefined,
): Trail {
  const { environment, visit } = parent.trail;
  const withParent = (index: number) => {
    const outer = parent.place;
    return outer === undefined ? placeOf(index) : `${placeOf(index)} (for ${outer})`;
  };
  const fileOf = (index: number) => ownFileOf(index) ?? parent.file;
  return { environment, visit, placeOf: withParent, fileOf };
}
