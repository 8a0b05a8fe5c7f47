import type { Database } from '@millrace/store';
import type { Topic } from '@millrace/store/server/server-tables';
import { readStamps } from '@millrace/store/server/stamps';
import type { Core } from '../services.ts';
import { lookAgain } from './look-again.ts';

/** A query waits far longer for a database that is away than a caller should. */
const PATIENCE_MILLISECONDS = 5000;

/** What some work was based on has changed meanwhile. `Copies.basedOn` then does it again. */
export class OutOfDate extends Error {}

/** Throws `OutOfDate` unless the store is as it was when the work began. */
export type RequireCurrent = (transaction: Database) => Promise<void>;

interface Copy {
  topic: Topic;
  reload(): Promise<void> | void;
  /** The store's, from just before it was last reloaded. */
  stamp?: string;
}

/** Keeps what a process has in memory in step with the store, which other servers change too. */
export class Copies {
  readonly #copies: Copy[] = [];
  #lastRefresh: Promise<unknown> = Promise.resolve();
  /** One that has not begun, and so will see every change that was made up to now. */
  #nextRefresh: Promise<void> | undefined;
  #stopLooking: (() => void) | undefined;
  #isFailing = false;

  constructor(private readonly core: Pick<Core, 'store' | 'peers' | 'log'>) {}

  /** Reloads never overlap. One may be asked for though nothing has changed. */
  keep(topic: Topic, reload: Copy['reload']): void {
    this.#copies.push({ topic, reload });
  }

  async start(): Promise<void> {
    this.core.peers.hear('changed', this.#look);
    this.#stopLooking = lookAgain(this.core, this.#look);
    await this.catchUp();
  }

  async stop(): Promise<void> {
    this.#stopLooking?.();
    this.#stopLooking = undefined;
    await this.#lastRefresh;
  }

  /** Resolves once the copies have every change that any server made before the call. */
  async catchUp(): Promise<void> {
    if (this.core.store.shared) await this.#refresh();
  }

  /** `catchUp` for a request. False if the store cannot be read, or not soon. */
  async tryToCatchUp(): Promise<boolean> {
    if (!this.core.store.shared) return true;
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, PATIENCE_MILLISECONDS, false);
      this.#refresh()
        .then(
          () => resolve(true),
          () => resolve(false),
        )
        .finally(() => clearTimeout(timer));
    });
  }

  /** Call it after a transaction that renewed a stamp. */
  noteChange(): Promise<void> {
    this.core.peers.tell('changed', null);
    return this.#refresh();
  }

  /** For work that writes what follows from a copy. Its transaction calls `requireCurrent` first. */
  async basedOn<T>(topic: Topic, work: (requireCurrent: RequireCurrent) => Promise<T>): Promise<T> {
    for (;;) {
      await this.catchUp();
      const stamp = this.#copies.find((copy) => copy.topic === topic)?.stamp;
      try {
        return await work(async (transaction) => {
          if (!this.core.store.shared || stamp === undefined) return;
          if ((await readStamps(transaction))(topic) !== stamp) throw new OutOfDate();
        });
      } catch (error) {
        if (!(error instanceof OutOfDate)) throw error;
      }
    }
  }

  /** A failure is logged where it happens. */
  readonly #look = (): void => {
    if (this.#stopLooking) this.#refresh().catch(() => undefined);
  };

  /** All who ask during one read of the stamps share the next. */
  #refresh(): Promise<void> {
    if (this.#nextRefresh) return this.#nextRefresh;
    this.#nextRefresh = this.#lastRefresh.then(() => {
      this.#nextRefresh = undefined;
      return this.#reloadChanged();
    });
    this.#lastRefresh = this.#nextRefresh.then(
      () => this.#noteSuccess(),
      (error) => this.#noteFailure(error),
    );
    return this.#nextRefresh;
  }

  async #reloadChanged(): Promise<void> {
    const stampOf = await readStamps(this.core.store.database);
    for (const copy of this.#copies) {
      const stamp = stampOf(copy.topic);
      if (stamp === copy.stamp) continue;
      await copy.reload();
      copy.stamp = stamp;
    }
  }

  #noteSuccess(): void {
    if (this.#isFailing) this.core.log.info('The store can be read again.');
    this.#isFailing = false;
  }

  #noteFailure(err: unknown): void {
    if (!this.#isFailing) this.core.log.error({ err }, 'The store cannot be read.');
    this.#isFailing = true;
  }
}
