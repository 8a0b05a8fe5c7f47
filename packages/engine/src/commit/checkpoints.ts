import { setting } from '@millrace/flow';
import { type AbandonedAttempt, stringifyJson, z } from '@millrace/kit';
import { blockOfType } from '../block-of-type.ts';
import { blaming } from '../signals.ts';
import type { StageServices } from '../stage-services.ts';
import { bookmarkSchema } from '../steps/bookmark.ts';
import { SourceStep } from '../steps/source-step.ts';
import type { Step } from '../steps/step.ts';
import { tallyStateSchema } from '../tally.ts';
import { fingerprintOf } from './fingerprint.ts';

const DEFAULT_SECONDS = 1;
/** An older checkpoint resumes only when asked: its paging cursor and its data may be stale. */
const FRESH_MILLISECONDS = 3600 * 1000;

const checkpointSchema = z.object({
  /** Must match for any resume. */
  basis: z.string(),
  /** Must match for one that nobody asked for. */
  details: z.string(),
  beganAt: z.number(),
  /** Its source met a quota, and wants the next run to go on. */
  isPaused: z.boolean().optional(),
  /** The source that was being read, after those that feed it. */
  bookmarks: z.array(z.tuple([z.string(), bookmarkSchema])),
  blocks: z.array(z.tuple([z.string(), setting.literal()])),
  tallies: z.array(z.tuple([z.string(), tallyStateSchema])),
  variables: z.array(z.tuple([z.string(), z.string(), setting.literal()])),
});

export type Checkpoint = z.output<typeof checkpointSchema>;

/** Saves a stage's state between pages, and takes it up again after a crash. */
export class Checkpoints {
  /** For each source that can be resumed: the steps that feed it, the stage's start first. */
  readonly #spines = new Map<Step, Step[]>();
  #savedAt = performance.now();
  /** The one that the store has. */
  #latest: Checkpoint | undefined;
  #fingerprints = { basis: '', details: '' };

  constructor(
    private readonly steps: readonly Step[],
    private readonly stage: StageServices,
  ) {
    const [start] = steps;
    for (const { target } of start?.links ?? []) this.#findSources(target);
  }

  /** On a resume the steps before a source run again, so they must do nothing else. */
  #findSources(first: Step): void {
    const spine: Step[] = [];
    for (let step: Step | undefined = first; step; step = nextIfRepeatable(step)) {
      if (step.node.inputs.filter(({ input }) => input === 'in').length > 1) return;
      if (step instanceof SourceStep) {
        this.#spines.set(step, [...spine]);
        const outer = spine.filter((each) => each instanceof SourceStep);
        step.bookmarks.keepWithin(outer.map(({ bookmarks }) => bookmarks));
      }
      spine.push(step);
    }
  }

  /** Gives the attempt to resume, if an earlier run left one that fits. */
  async findResumable(
    stageId: string,
  ): Promise<{ attempt: AbandonedAttempt; checkpoint: Checkpoint } | undefined> {
    const { recovery, options } = this.stage.run;
    if (this.#spines.size === 0 || !this.#isEnabled) return undefined;
    const sources = [...this.#spines.keys()].map(({ node }) => node);
    this.#fingerprints = await fingerprintOf(this.steps, sources, this.stage.run);
    const attempt = await recovery.resumable(stageId, ({ checkpoint, wasKilled, updatedAt }) => {
      const { basis, details, isPaused } = checkpointSchema.safeParse(checkpoint).data ?? {};
      const isUnchanged = details === this.#fingerprints.details;
      const isFresh = Date.now() - Date.parse(updatedAt) < FRESH_MILLISECONDS;
      const goesOnUnasked = isUnchanged && (!!isPaused || (wasKilled && isFresh));
      return basis === this.#fingerprints.basis && (!!options.resume || goesOnUnasked);
    });
    if (!attempt) return undefined;
    this.#latest = checkpointSchema.parse(attempt.checkpoint);
    return { attempt, checkpoint: this.#latest };
  }

  /** After a failure: has the next run take up the latest checkpoint without being asked. */
  async pause(): Promise<void> {
    if (this.#latest) await this.stage.journal.amendCheckpoint({ ...this.#latest, isPaused: true });
  }

  get #isEnabled(): boolean {
    const { preview, replay } = this.stage.run.options;
    // With several starting records the roots may take turns, so none is known to have finished.
    const takeTurns = this.stage.run.starts.length > 1 && this.stage.stage.roots.length > 1;
    return preview === undefined && !replay && !takeTurns && !this.stage.isRefill;
  }

  isDueAt(source: Step): boolean {
    const seconds = this.stage.run.options.checkpointSeconds ?? DEFAULT_SECONDS;
    if (performance.now() - this.#savedAt < seconds * 1000) return false;
    if (!this.#isEnabled || !this.#spines.has(source)) return false;
    const { blocks } = this.stage.run.options;
    const canSnapshot = ({ started, node }: Step) =>
      !started || started.snapshot || blockOfType(blocks, node.spec.type)?.stateless;
    return this.steps.every((step) => canSnapshot(step) && !step.isHolding);
  }

  /** `source` has just set its bookmark, with nothing in flight behind it. */
  async save(source: SourceStep): Promise<void> {
    const spine = this.#spines.get(source) ?? [];
    const checkpoint: Checkpoint = {
      ...this.#fingerprints,
      beganAt: this.stage.journal.beganAt,
      bookmarks: [...spine, source].flatMap((step): Checkpoint['bookmarks'] =>
        step instanceof SourceStep ? [[step.node.stateId, step.bookmarks.latest]] : [],
      ),
      blocks: [],
      tallies: [],
      variables: [],
    };
    for (const step of this.steps.slice(1).filter((each) => !spine.includes(each))) {
      const { node, started, tally } = step;
      const state = await blaming(node.id, () => started?.snapshot?.());
      if (state !== undefined) checkpoint.blocks.push([node.stateId, state]);
      const figures = tally.snapshot();
      const last = figures.last.map((record) => this.stage.run.redactValue(record));
      checkpoint.tallies.push([node.stateId, { ...figures, last }]);

      const { writes } = node.traits;
      const value = writes && this.stage.run.variablesOf(node.namespace).get(writes);
      if (writes && value !== undefined) checkpoint.variables.push([node.stateId, writes, value]);
    }
    // Masking a secret in held records would change them, so such a moment is passed over.
    const text = stringifyJson(checkpoint);
    if (this.stage.run.redact(text) === text) {
      await this.stage.journal.checkpoint(checkpoint);
      this.#latest = checkpoint;
    }
    this.#savedAt = performance.now();
  }

  /** Gives a way to put the stage's figures and variables back as they are now. */
  rememberStart(): () => void {
    const undos = this.steps.map(({ node, tally }) => {
      const { writes } = node.traits;
      const variables = this.stage.run.variablesOf(node.namespace);
      const [figures, value] = [tally.snapshot(), writes && variables.get(writes)];
      return () => {
        tally.restore(figures);
        if (writes) variables.set(writes, value);
      };
    });
    return () => {
      for (const undo of undos) undo();
    };
  }

  /** Called once the blocks have started. */
  async restore({ bookmarks, blocks, tallies, variables }: Checkpoint): Promise<void> {
    const [blockStates, tallyStates, marks] = [
      new Map(blocks),
      new Map(tallies),
      new Map(bookmarks),
    ];
    for (const [writer, name, value] of variables) {
      const step = this.steps.find(({ node }) => node.stateId === writer);
      if (step) this.stage.run.variablesOf(step.node.namespace).set(name, value);
    }

    for (const step of this.steps.slice(1)) {
      const [state, tally, mark] = [
        blockStates.get(step.node.stateId),
        tallyStates.get(step.node.stateId),
        marks.get(step.node.stateId),
      ];
      if (state !== undefined) await step.started?.restore?.(state);
      if (tally) step.tally.restore(tally);
      if (mark && step instanceof SourceStep) step.bookmarks.resumeAt(mark);
    }

    // The roots listed before the one that was being read had finished.
    const source = this.steps.find(
      (step) => step instanceof SourceStep && step.node.stateId === bookmarks.at(-1)?.[0],
    );
    const root = source && (this.#spines.get(source)?.[0] ?? source);
    for (const { target } of this.steps[0]?.links ?? []) {
      if (target === root) return;
      target.skipsRecords = true;
    }
    throw new Error('The checkpoint names a source that the stage does not have.');
  }
}

/** The one step that this one feeds, if running this one again would change nothing. */
function nextIfRepeatable({ node, links, footprint }: Step): Step | undefined {
  const isRepeatable =
    ['source', 'transform', 'call'].includes(node.spec.kind) &&
    node.onError === 'stop' &&
    !node.traits.incremental &&
    !(
      footprint.hasEffect ||
      footprint.hasState ||
      footprint.writes.size + footprint.reads.size > 0
    );
  return isRepeatable && links.length === 1 ? links[0]?.target : undefined;
}
