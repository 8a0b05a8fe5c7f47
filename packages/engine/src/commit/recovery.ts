import { type AbandonedAttempt, messageOf } from '@millrace/kit';
import { takeLock } from '../locks.ts';
import type { RunState } from '../run-state.ts';
import { shortIdOf } from '../short-id.ts';
import { bringCheckpoint, bringIntent } from './carried-files.ts';
import { discardAttempt, finishIntent, IntentWithdrawn } from './settle.ts';

/** How long a checkpoint waits for somebody to resume it. */
const KEPT_MILLISECONDS = 7 * 24 * 3600 * 1000;

/** Deals with what earlier runs left: finishes their commits, and clears what cannot resume. */
export class Recovery {
  /** One at a time, since stages side by side may each come upon the same attempt. */
  #turn: Promise<unknown> = Promise.resolve();

  /** Locks that the run took for its own work, as opposed to those borrowed for clearing up. */
  readonly #wanted = new Set<string>();

  constructor(private readonly run: RunState) {}

  /** Before any stage starts. */
  atStart(): Promise<void> {
    return this.#forEachAbandoned(async (attempt) => {
      const isExpired = Date.now() - Date.parse(attempt.updatedAt) > KEPT_MILLISECONDS;
      if (attempt.intent) {
        // An edit of the flow's inputs can make a retry another job than its first try.
        const { originId } = this.run;
        const isEarlierTry = !!originId && attempt.intent.progress?.originId === originId;
        if (isEarlierTry || this.#isOwn(attempt)) await this.#finish(attempt);
      } else if (isExpired || (attempt.flow === this.run.info.flow && !this.#mayResume(attempt))) {
        await this.#discard(attempt);
      }
    });
  }

  /** Takes a lock, and settles the attempts that held it, bar one that this run may resume. */
  async lock(name: string): Promise<void> {
    this.#wanted.add(name);
    await takeLock(this.run.options.store, name, this.run.info.id);
    await this.#forEachAbandoned(async (attempt) => {
      if (!attempt.locks.includes(name)) return;
      if (attempt.intent) await this.#finish(attempt);
      else if (!this.#isOwn(attempt)) await this.#discard(attempt);
    });
  }

  /** Gives the stage's abandoned attempt if `accepts` takes it, and discards any other. */
  async resumable(
    stage: string,
    accepts: (attempt: AbandonedAttempt) => boolean,
  ): Promise<AbandonedAttempt | undefined> {
    const { store } = this.run.options;
    let found: AbandonedAttempt | undefined;
    await this.#forEachAbandoned(async (attempt) => {
      if (!this.#isOwn(attempt) || attempt.stage !== stage || attempt.intent) return;
      if (found || !accepts(attempt)) await this.#discard(attempt);
      else if (await store.attempts.claim(attempt, this.run.info.id))
        found = await this.#takeUp(attempt);
    });
    return found;
  }

  async #takeUp(claimed: AbandonedAttempt): Promise<AbandonedAttempt | undefined> {
    const brought = await bringCheckpoint(claimed, this.run.options.store);
    if (brought) return brought;
    const stage = this.run.ids.present(claimed.stage);
    this.run.notes.push(
      `Started "${stage}" again, as its unfinished files are with another worker.`,
    );
    await this.#discard({ ...claimed, runId: this.run.info.id, wasKilled: false });
    return undefined;
  }

  #isOwn({ flow, inputsKey }: AbandonedAttempt): boolean {
    return flow === this.run.info.flow && inputsKey === this.run.inputsKey;
  }

  #mayResume(attempt: AbandonedAttempt): boolean {
    const { flow, ids } = this.run;
    const hasStage = flow.stages.some(({ id }) => ids.kept(id) === attempt.stage);
    return attempt.checkpoint !== undefined && hasStage;
  }

  #forEachAbandoned(work: (attempt: AbandonedAttempt) => Promise<void>): Promise<void> {
    const done = this.#turn.then(async () => {
      const { options, directory } = this.run;
      for (const attempt of await options.store.attempts.abandoned())
        await work(attempt.isFromElsewhere ? { ...attempt, directory } : attempt);
    });
    this.#turn = done.catch(() => undefined);
    return done;
  }

  async #finish(attempt: AbandonedAttempt): Promise<void> {
    const { options, info } = this.run;
    for (const name of attempt.locks) await takeLock(options.store, name, info.id);
    if (!attempt.intent || !(await options.store.attempts.claim(attempt, info.id))) return;
    const earlier = `run ${shortIdOf(attempt.runId)}`;

    if (options.discardPending) {
      // Some of its outputs may have been published, so only a full load is sure to be right.
      for (const sync of attempt.intent.syncs) await options.store.pointers.oweFullRun(sync);
      await discardAttempt(attempt, options);
      this.run.notes.push(`Gave up the pending commit of ${earlier}.`);
      return;
    }
    try {
      const intent = await bringIntent(attempt.intent, attempt.id, options.store);
      await finishIntent(attempt, intent, options);
      this.run.notes.push(`Finished the pending commit of ${earlier}.`);
    } catch (error) {
      if (!(error instanceof IntentWithdrawn)) throw error;
      await discardAttempt(attempt, options);
      const reason = this.run.redact(error.message);
      this.run.notes.push(
        `The pending commit of ${earlier} was refused, and changed nothing: ${reason}`,
      );
    }
  }

  /** A storage may be unable to tell one attempt's upload to a path from another's. */
  async #sharesOutputWithIntent({ locks }: AbandonedAttempt): Promise<boolean> {
    const others = await this.run.options.store.attempts.abandoned();
    return others.some((other) => other.intent && other.locks.some((name) => locks.includes(name)));
  }

  /** Never fails the run: what cannot be removed now is tried again by a later one. */
  async #discard(attempt: AbandonedAttempt): Promise<void> {
    const { options, info } = this.run;
    const { runs, attempts } = options.store;
    try {
      for (const name of attempt.locks) if (await runs.lock(name, info.id)) return;
      if (await this.#sharesOutputWithIntent(attempt)) return;
      if (await attempts.claim(attempt, info.id)) await discardAttempt(attempt, options);
    } catch (error) {
      this.run.notes.push(`Could not remove what an earlier run staged: ${messageOf(error)}`);
    } finally {
      await runs.unlock(
        attempt.locks.filter((name) => !this.#wanted.has(name)),
        info.id,
      );
    }
  }
}
