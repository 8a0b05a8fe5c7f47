import { createHash, type Hash } from 'node:crypto';
import type { MaybePromise, Outcome, Transform, Value } from '@millrace/kit';
import { pMapIterable } from 'p-map';
import { runScope } from '../block-context.ts';
import type { Item } from '../item.ts';
import { BlockFailure, LoopExit, StageStop } from '../signals.ts';
import { BlockStep } from './block-step.ts';
import type { Ending } from './step.ts';

/** How many answers, for each one in progress, may wait behind a slow one. */
const LOOKAHEAD = 16;

export class TransformStep extends BlockStep<Transform> {
  /** Records that the block gives up later are traced to the last one that it got. */
  #latest: Item | undefined;

  #tableHash: Hash | undefined;

  /** Of the rows in its table, so that a resume notices if they have changed. */
  get tableHash(): Hash {
    this.#tableHash ??= createHash('sha256');
    return this.#tableHash;
  }

  protected override isFull(): boolean {
    return this.canFill && (this.instance.isFull?.() ?? false);
  }

  protected process(items: readonly Item[]): Promise<void> {
    const concurrency = this.node.traits.concurrency ?? 1;
    this.#latest = items.at(-1);
    return concurrency > 1 && items.length > 1
      ? this.#processSideBySide(items, concurrency)
      : this.#processInOrder(items);
  }

  protected answer(item: Item): MaybePromise<Outcome> {
    return this.instance.each(item.record, item);
  }

  async #processInOrder(items: readonly Item[]): Promise<void> {
    const { outlet, canFill } = this;
    // In an async function, `for...of` makes an object for each item.
    for (let at = 0, item = items[0]; item; item = items[++at]) {
      if (this.stage.needsBreath()) await this.stage.breathe(performance.now());
      let outcome: Outcome;
      let hasWaited = false;
      try {
        const answer = this.answer(item);
        hasWaited = answer instanceof Promise;
        outcome = answer instanceof Promise ? await answer : answer;
      } catch (error) {
        await this.reject(item, error);
        if (this.isClosed) return;
        continue;
      }
      if (outcome?.action === 'send') outlet.add(outcome.port, item.with(outcome.record));
      else if (outcome !== undefined) await this.#act(outcome, item);
      if (canFill && this.isFull()) return;
      if (hasWaited && (await this.#isDoneAfterWait())) return;
    }
  }

  async #processSideBySide(items: readonly Item[], concurrency: number): Promise<void> {
    let isWanted = true;
    const answer = async (
      item: Item,
    ): Promise<{ item: Item; outcome?: Outcome; error?: unknown }> => {
      try {
        if (!isWanted || this.stage.signal.aborted) return { item };
        return { item, outcome: await this.answer(item) };
      } catch (error) {
        // The stage is about to fail, so no further call should go out.
        if (this.node.onError === 'stop') isWanted = false;
        return { item, error };
      }
    };
    const backpressure = concurrency * (this.mayEndEarly ? 1 : LOOKAHEAD);
    try {
      for await (const answered of pMapIterable(items, answer, { concurrency, backpressure })) {
        if ('error' in answered) await this.reject(answered.item, answered.error);
        else if (answered.outcome !== undefined) await this.#act(answered.outcome, answered.item);
        if (await this.#isDoneAfterWait()) return;
      }
    } finally {
      isWanted = false;
    }
  }

  async #isDoneAfterWait(): Promise<boolean> {
    await this.stage.breathe(performance.now());
    if (this.outlet.isDue) await this.outlet.flush();
    return this.isClosed;
  }

  async #act(outcome: NonNullable<Outcome>, item: Item): Promise<void> {
    switch (outcome?.action) {
      case 'send':
        return this.outlet.add(outcome.port, item.with(outcome.record));
      case 'sendAll':
        for (const record of outcome.records) {
          this.outlet.add(outcome.port, item.with(record));
          if (this.outlet.isFull) await this.outlet.flush();
        }
        return;
      case 'stop':
        await this.outlet.flush();
        this.tally.note('note', `Stopped the stage${outcome.reason ? `: ${outcome.reason}` : '.'}`);
        throw new StageStop();
      case 'exitLoop':
        await this.outlet.flush();
        throw new LoopExit(this.node.loops.at(-1));
      default: {
        const mistake = new Error('The block must answer with send(), sendAll() or nothing.');
        throw new BlockFailure(this.node.id, mistake);
      }
    }
  }

  override async drain(_ending: Ending): Promise<void> {
    if (!this.instance.flush) return;
    // After a resume it may hold records without having been sent any.
    const latest = this.#latest ?? (await runScope(this.node.namespace, this.stage.run));
    const startedAt = performance.now();
    const held = this.#flushed();
    try {
      for (let next = held.next(); !next.done; next = held.next()) {
        this.outlet.add('out', latest.with(next.value));
        if (this.outlet.isFull) await this.outlet.flush();
      }
      await this.outlet.flush();
    } finally {
      // A block may empty itself only after its last record, even if that is no longer wanted.
      while (!held.next().done);
      this.tally.milliseconds += performance.now() - startedAt;
    }
  }

  *#flushed(): Generator<Value> {
    try {
      yield* this.instance.flush?.() ?? [];
    } catch (error) {
      throw new BlockFailure(this.node.id, error);
    }
  }
}
