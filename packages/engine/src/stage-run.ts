import { once, setMaxListeners } from 'node:events';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { fillsTable, type Stage, takesTable } from '@millrace/flow';
import {
  type BlockContext,
  type ConfiguredBlock,
  isTruthy,
  messageOf,
  RunTakenOver,
} from '@millrace/kit';
import { blockContext, runScope } from './block-context.ts';
import { buildSteps } from './build-steps.ts';
import { Checkpoints } from './commit/checkpoints.ts';
import { commitStage } from './commit/commit-stage.ts';
import { Journal } from './commit/journal.ts';
import { Item } from './item.ts';
import { feedRejects } from './replay-feed.ts';
import type { StageReport } from './report.ts';
import { RunCancelled, runErrorOf } from './run-error.ts';
import type { RunState } from './run-state.ts';
import { shortIdOf } from './short-id.ts';
import { blaming, LoopExit, StageStop } from './signals.ts';
import { type Fate, fateAfter, release } from './stage-fate.ts';
import type { Node, StageServices } from './stage-services.ts';
import { StaleCheckpoint } from './steps/bookmark.ts';
import { SourceStep } from './steps/source-step.ts';
import type { Step } from './steps/step.ts';

const DEFAULT_BATCH_SIZE = 1000;
/** The longest that a stage keeps the event loop to itself. */
const BREATH_MILLISECONDS = 20;
/** Reading the clock costs more than a simple block does. */
const RECORDS_PER_CLOCK = 32;
/** How long an aborted stage waits for a block that ignores its signal. */
const GRACE_MILLISECONDS = 2000;

/** One stage in one run, from its first record to its commit. */
export class StageRun implements StageServices {
  readonly signal: AbortSignal;
  readonly batchSize: number;
  readonly previewRecords: number | undefined;
  readonly isRefill: boolean;
  readonly checkpoints: Checkpoints;
  journal: Journal;
  readonly #ending = new AbortController();
  readonly #steps: Step[];
  #breathedAt = 0;
  #recordsUntilClock = 0;
  #wasStopped = false;

  constructor(
    readonly stage: Stage<ConfiguredBlock>,
    readonly run: RunState,
    stepOf: Map<Node, Step>,
  ) {
    this.signal = this.#ending.signal;
    setMaxListeners(0, this.signal);
    if (run.signal.aborted) this.#ending.abort(run.signal.reason);
    run.signal.addEventListener('abort', () => this.#ending.abort(run.signal.reason));
    this.batchSize = run.options.batchSize ?? DEFAULT_BATCH_SIZE;
    const { preview, previewTables = preview } = run.options;
    this.previewRecords = stage.nodes.some(fillsTable) ? previewTables : preview;
    this.isRefill = run.hasCommitted(stage);
    this.journal = new Journal(run, stage);
    this.#steps = buildSteps(stage, this, stepOf);
    this.checkpoints = new Checkpoints(this.#steps, this);
  }

  breathe(now: number): Promise<void> | undefined {
    this.signal.throwIfAborted();
    if (now - this.#breathedAt < BREATH_MILLISECONDS) return undefined;
    this.#breathedAt = now;
    return setImmediate();
  }

  needsBreath(): boolean {
    if (--this.#recordsUntilClock > 0) return false;
    this.#recordsUntilClock = RECORDS_PER_CLOCK;
    return performance.now() - this.#breathedAt >= BREATH_MILLISECONDS;
  }

  async contextFor(node: Node): Promise<BlockContext> {
    return blockContext(node, this, await runScope(node.namespace, this.run));
  }

  /** A failure is in the report. It throws only `RunTakenOver`. */
  async execute(): Promise<StageReport> {
    try {
      this.signal.throwIfAborted();
      const unmet = await this.#unmetCondition();
      if (unmet) return await this.skip(`The "when" of "${unmet.id}" does not hold.`);
      this.journal.beganAt = Date.now();
      await this.#untilAborted(this.#resumeOrStart());
      if (this.#wouldSkipRecords()) {
        return await this.skip(
          'It ended before its incremental source did, so it commits nothing.',
        );
      }
      if (!this.isRefill) await commitStage(this.stage, this.#steps, this);
      await this.#end(this.isRefill ? 'discarded' : 'committed');
      const reply = this.journal.reply.given;
      return { ...this.#report('succeeded'), ...(reply && { reply }) };
    } catch (thrown) {
      await this.#leaveIfTakenOver();
      const { hasIntent, hasCheckpoint, published } = this.journal;
      // A summary tells of what was written, which a prepared output is not.
      for (const { node, tally } of this.#steps) if (!published.has(node.id)) tally.summary = {};
      // A block that is interrupted fails in words of its own; the interruption is the cause.
      const cause = this.signal.aborted && !hasIntent ? this.signal.reason : thrown;
      const fate = hasIntent ? 'committed' : hasCheckpoint ? fateAfter(cause) : 'discarded';
      await this.#end(fate);
      if (fate === 'paused') {
        this.run.notes.push(`The next run goes on with "${this.stage.id}" from where it stopped.`);
      }
      const canResume = fate === 'resumable';
      if (cause instanceof RunCancelled) return { ...this.#report('cancelled'), canResume };
      return { ...this.#report('failed'), error: runErrorOf(cause, this.run), canResume };
    }
  }

  /** Whatever the stage failed of, its work may be another's by now, and must be left as it is. */
  async #leaveIfTakenOver(): Promise<void> {
    try {
      await this.run.options.store.checkFence?.();
    } catch (error) {
      // If the store is out of reach, so is each step of the clean-up.
      if (!(error instanceof RunTakenOver)) return;
      await this.#end('taken');
      throw error;
    }
  }

  async skip(reason: string): Promise<StageReport> {
    await this.#end('discarded');
    return { ...this.#report('skipped'), reason };
  }

  async #unmetCondition(): Promise<Node | undefined> {
    const scope = Item.first({}, this.run.environment);
    for (const node of this.stage.nodes) {
      const { when } = node;
      if (!when) continue;
      if (!isTruthy(await blaming(node.id, () => when.evaluate(undefined, scope)))) return node;
    }
    return undefined;
  }

  async #resumeOrStart(): Promise<void> {
    const found = await this.checkpoints.findResumable(this.run.ids.kept(this.stage.id));
    if (found) {
      const undo = this.checkpoints.rememberStart();
      await this.journal.adopt(found.attempt, found.checkpoint.beganAt);
      await this.#startBlocks();
      try {
        await this.checkpoints.restore(found.checkpoint).catch((error) => {
          throw new StaleCheckpoint(messageOf(error));
        });
        await this.#moveRecords();
        this.run.notes.push(
          `Resumed "${this.stage.id}" from run ${shortIdOf(found.attempt.runId)}.`,
        );
        return;
      } catch (error) {
        if (!(error instanceof StaleCheckpoint)) throw error;
        const reason = this.run.redact(error.message);
        this.run.notes.push(`Started "${this.stage.id}" again, as it could not resume: ${reason}`);
      }
      const startingOver = this.#steps.filter(({ node }) => !takesTable(node));
      await release(startingOver, 'discarded', this);
      this.journal = new Journal(this.run, this.stage);
      for (const step of this.#steps.toReversed()) step.reset();
      undo();
    }
    await this.#startBlocks();
    await this.#moveRecords();
  }

  async #startBlocks(): Promise<void> {
    for (const step of this.#steps) await step.start();
    for (const sync of this.run.syncsOf(this.stage.nodes)) sync.wireTo(this.#steps);
  }

  async #moveRecords(): Promise<void> {
    const starts = Item.starting(this.run.starts, this.run.environment);
    await this.#untilStop(this.#steps[0]?.receive(starts));
    await this.#untilStop(feedRejects(this.#steps, this));
    // Records that came before a stop still count, so those that blocks hold go on.
    for (const step of this.#steps) {
      await this.#untilStop(step.drain({ wasCutShort: this.#wasStopped }));
    }
  }

  async #untilStop(work: Promise<void> | undefined): Promise<void> {
    try {
      await work;
    } catch (signal) {
      if (signal instanceof StageStop) this.#wasStopped = true;
      else if (!(signal instanceof LoopExit)) throw signal;
    }
  }

  /** A commit would move a pointer past records that were never sent, or close their rejects. */
  #wouldSkipRecords(): boolean {
    if (this.run.options.replay) return this.#wasStopped;
    if (!this.run.movesPointers || this.run.syncsOf(this.stage.nodes).length === 0) return false;
    return (
      this.#wasStopped || this.#steps.some((step) => step instanceof SourceStep && step.wasCutShort)
    );
  }

  async #untilAborted(work: Promise<void>): Promise<void> {
    const finished = new AbortController();
    const giveUp = async () => {
      if (!this.signal.aborted) await once(this.signal, 'abort', { signal: finished.signal });
      await setTimeout(GRACE_MILLISECONDS, undefined, { signal: finished.signal });
      this.signal.throwIfAborted();
    };
    await Promise.race([work, giveUp()]).finally(() => finished.abort());
  }

  #end(fate: Fate): Promise<void> {
    this.#ending.abort();
    return release(this.#steps, fate, this);
  }

  #report(status: StageReport['status']): StageReport {
    const blocks = [...new Set(this.stage.nodes.map((node) => node.id))];
    return { id: this.stage.id, blocks, status };
  }
}
