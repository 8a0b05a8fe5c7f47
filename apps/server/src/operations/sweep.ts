import { setImmediate } from 'node:timers/promises';
import type { Database } from '@millrace/store';
import { pruneOwedStages, pruneWebhookEvents } from '@millrace/store/server/prune-leftovers';
import { type Pruning, prunableKinds, pruneRuns } from '@millrace/store/server/prune-runs';
import { bytesInUse } from '@millrace/store/server/store-size';
import type { RetentionLimits } from './retention-limits.ts';

const DAY = 24 * 3600 * 1000;
/** Senders repeat an event for up to three days. */
const EVENTS_KEPT_AT_LEAST = 3 * DAY;
/** Size takes no run that its caller may be about to ask after, nor a quiet flow's last few. */
const SPARED_MILLISECONDS = 60_000;
const SPARED_OF_EACH_KIND = 20;

/** One pass over history, in steps between which the server does other work. */
export class Sweep {
  removed = 0;
  /** Runs that were due to go, but that something needs. */
  kept = 0;

  constructor(
    private readonly database: Database,
    private readonly limits: RetentionLimits,
    private readonly now: number,
    private readonly signal: AbortSignal,
  ) {}

  async byAge(): Promise<void> {
    const age = this.limits.days * DAY;
    for (const kind of await prunableKinds(this.database, this.#ago(age), 0)) {
      while (await this.#pruneSome(kind)) await this.#pause();
      await this.#pause();
    }
    await this.#forgetEvents(Math.max(age, EVENTS_KEPT_AT_LEAST));
    let job = await pruneOwedStages(this.database, this.#ago(age));
    while (job) {
      await this.#pause();
      job = await pruneOwedStages(this.database, this.#ago(age), job);
    }
  }

  /** Says whether the store fits its limit afterwards. */
  async bySize(): Promise<boolean> {
    if (await this.#fits()) return true;
    await this.#forgetEvents(EVENTS_KEPT_AT_LEAST);
    const before = this.#ago(SPARED_MILLISECONDS);
    const kinds = await prunableKinds(this.database, before, SPARED_OF_EACH_KIND);
    await this.#shrink(new Set(kinds.filter(({ status }) => status === 'succeeded')));
    await this.#shrink(new Set(kinds.filter(({ status }) => status !== 'succeeded')));
    return this.#fits();
  }

  /** Takes from the kind with the most runs, so that a busy flow does not crowd out the others. */
  async #shrink(kinds: Set<Pruning>): Promise<void> {
    while (kinds.size > 0 && !(await this.#fits())) {
      const largest = [...kinds].reduce((most, kind) => (kind.count > most.count ? kind : most));
      if (!(await this.#pruneSome(largest))) kinds.delete(largest);
      await this.#pause();
    }
  }

  /** False once there is nothing more to look at. */
  async #pruneSome(kind: Pruning): Promise<boolean> {
    const { removed, kept, isDone } = await pruneRuns(this.database, kind);
    this.removed += removed;
    this.kept += kept;
    return !isDone;
  }

  async #forgetEvents(age: number): Promise<void> {
    while ((await pruneWebhookEvents(this.database, this.#ago(age))) > 0) await this.#pause();
  }

  async #fits(): Promise<boolean> {
    return (await bytesInUse(this.database)) <= this.limits.megabytes * 2 ** 20;
  }

  #ago(milliseconds: number): string {
    return new Date(this.now - milliseconds).toISOString();
  }

  #pause(): Promise<void> {
    return setImmediate(undefined, { signal: this.signal });
  }
}
