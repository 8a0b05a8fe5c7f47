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
import type { Item, Trail } from '../item.ts';
import { openRead } from '../sync/open-read.ts';
import type { Delivery, PointerRead } from '../sync/pointer-read.ts';
import { BlockStep } from './block-step.ts';
import { type Bookmark, StaleCheckpoint } from './bookmark.ts';
import { Bookmarker } from './bookmarker.ts';
import { PageReader } from './page-reader.ts';

/** From this size on, a page is worth a turn of the event loop to get the next request out. */
const LARGE_PAGE = 100;

/** Records that wait for a batch of more text than this outlive the garbage collector's quick pass. */
const BATCH_TEXT_LENGTH = 128 * 1024;
const CONCURRENT_BATCH_TEXT_LENGTH = 16 * 1024 * 1024;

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
  readonly bookmarks = new Bookmarker(this.node.id, this.tally);
  /** An incremental read that began and did not reach its end. */
  wasCutShort = false;
  /** Replaced only once it has been used: making one for each batch would be slow. */
  #reading: AbortController | undefined;
  #previewed = 0;
  /** What the calls of a batch have asked of an incremental source. */
  readonly #requests = new Set<string>();

  /** A block that works on several records at once gains from long batches. */
  get #mostTextLength(): number {
    return this.later.isConcurrent ? CONCURRENT_BATCH_TEXT_LENGTH : BATCH_TEXT_LENGTH;
  }

  override reset(): void {
    super.reset();
    this.bookmarks.reset();
    this.wasCutShort = false;
    this.#requests.clear();
  }

  override async drain(): Promise<void> {
    this.bookmarks.checkHasResumed();
  }

  protected async process(items: readonly Item[]): Promise<void> {
    const asking = this.stage.run.starts.length > 1 ? await this.#withoutRepeats(items) : items;
    const parents = this.bookmarks.withoutDone(asking);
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

  #open(parent: Item): Reading {
    const resumed = this.bookmarks.takeResumedPage();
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
        return this.bookmarks.countParent(parent);
      }
      reading.isResuming = false;
      if (!page) {
        reading.pointer?.finish();
        this.bookmarks.countParent(parent);
        return this.#pause(reading, () => null);
      }

      if ('error' in page) {
        await this.#rejectUnread(page, reading);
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

  #rejectUnread({ record, error, place, file, item }: BadRecord, reading: Reading): Promise<void> {
    const { parent, pointer } = reading;
    const trail = trailOf(
      parent,
      () => place,
      () => file,
    );
    const origin = item === undefined ? undefined : pointer?.originOf(item);
    const unread = parent.child(record, reading.index++, trail, origin);
    return this.reject(unread, error, { canReplay: false });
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
    if (outlet.weigh(page.textLength ?? 0) >= this.#mostTextLength) await outlet.flush();
  }

  /** Between pages. `position` is given where reading could later go on from here. */
  async #pause(reading: Reading, position?: () => Bookmark['page']): Promise<void> {
    const { stage, outlet, bookmarks } = this;
    await stage.breathe(performance.now());
    await stage.journal.spillIfLarge();
    const canMark = !!position && bookmarks.canMark;
    const isDue = canMark && bookmarks.isKeeping && stage.checkpoints.isDueAt(this);
    const isCheckpoint = isDue && !(await hasReadEverything(reading));
    if (isCheckpoint || outlet.isDue) await outlet.flush();
    if (!canMark || !(isCheckpoint || (bookmarks.hasInner && outlet.isEmpty))) return;

    bookmarks.mark(reading.pages.isFinished ? undefined : reading.parent, position());
    if (isCheckpoint) await stage.checkpoints.save(this);
  }

  get #previewLeft(): number {
    return (this.stage.previewRecords ?? Number.POSITIVE_INFINITY) - this.#previewed;
  }

  protected override get canFill(): boolean {
    return this.stage.previewRecords !== undefined;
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
