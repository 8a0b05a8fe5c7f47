import { contentDigest } from '../digest.ts';
import type { Item } from '../item.ts';
import type { Tally } from '../tally.ts';
import { AT_START, type Bookmark, StaleCheckpoint } from './bookmark.ts';

const NO_PARENTS = { count: 0, digest: '' };

/** Keeps a source's place among the records that it gets, and finds that place again on a resume. */
export class Bookmarker {
  /** The last place at which nothing was in flight behind the source. */
  latest = AT_START;
  isKeeping = false;
  /** Those of the sources that this one feeds, which count their records from its bookmark. */
  readonly #inner: Bookmarker[] = [];
  #parents = NO_PARENTS;
  #resumeAt: Bookmark | undefined;

  constructor(
    private readonly block: string,
    private readonly tally: Tally,
  ) {}

  keepWithin(outer: readonly Bookmarker[]): void {
    this.isKeeping = true;
    for (const each of outer) each.#inner.push(this);
  }

  get hasInner(): boolean {
    return this.#inner.length > 0;
  }

  /** Not while a source that this one feeds is still on its way back to its own place. */
  get canMark(): boolean {
    return this.#inner.every((inner) => !inner.#resumeAt);
  }

  /** `current` is the record whose pages are being read, unless they have ended. */
  mark(current: Item | undefined, page: Bookmark['page']): void {
    const digest = current ? this.#digestWith(current) : this.#parents.digest;
    const { sent } = this.tally;
    this.latest = { ...this.latest, parents: this.#parents.count, digest, sent, page };
    for (const inner of this.#inner) inner.#countFromHere();
  }

  countParent(parent: Item): void {
    if (!this.isKeeping) return;
    this.#parents = { count: this.#parents.count + 1, digest: this.#digestWith(parent) };
  }

  reset(): void {
    this.latest = AT_START;
    this.#parents = NO_PARENTS;
    this.#resumeAt = undefined;
  }

  resumeAt(bookmark: Bookmark): void {
    this.latest = bookmark;
    if (bookmark.parents > 0 || bookmark.page) this.#resumeAt = bookmark;
    this.tally.received = bookmark.received;
    this.tally.restoreSent(bookmark.sent);
  }

  /** Leaves out the records that the checkpoint had finished, if they are still the same ones. */
  withoutDone(items: readonly Item[]): readonly Item[] {
    if (!this.#resumeAt) return items;
    const { parents, digest, page } = this.#resumeAt;
    const done = items.slice(0, parents - this.#parents.count);
    for (const item of done) this.countParent(item);
    const current = items[done.length];
    if (this.#parents.count < parents || (page && !current)) return [];

    if (digest !== (page && current ? this.#digestWith(current) : this.#parents.digest)) {
      throw new StaleCheckpoint(`"${this.block}" got other records than before.`);
    }
    if (!page) this.#resumeAt = undefined;
    return items.slice(done.length);
  }

  /** Where the next read is to go on from, if it is the one that the checkpoint interrupted. */
  takeResumedPage(): Bookmark['page'] | undefined {
    const page = this.#resumeAt?.page;
    this.#resumeAt = undefined;
    return page;
  }

  checkHasResumed(): void {
    if (this.#resumeAt) throw new StaleCheckpoint(`"${this.block}" got fewer records than before.`);
  }

  #countFromHere(): void {
    this.#parents = NO_PARENTS;
    this.latest = { ...AT_START, received: this.tally.received, sent: this.tally.sent };
  }

  #digestWith(parent: Item): string {
    return contentDigest([this.#parents.digest, parent.record]);
  }
}
