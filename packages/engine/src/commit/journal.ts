import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Stage } from '@millrace/flow';
import {
  type Attempt,
  type ConfiguredBlock,
  type Intent,
  type ReplySlot,
  RunTakenOver,
  type Staged,
  type Store,
  type Value,
} from '@millrace/kit';
import { digestOf } from '../digest.ts';
import type { RunState } from '../run-state.ts';
import { lockOf } from '../sync/source-sync.ts';
import { carryFilesOf } from './carried-files.ts';
import { discardAttempt, discardLeftovers, finishIntent, IntentWithdrawn } from './settle.ts';

/** Staged rows go to the store once this many are in memory. */
const MOST_HELD = 2000;

/** One attempt's record in the store. A stage that keeps nothing never writes one. */
export class Journal {
  staged = nothingStaged();
  /** When the work first began, which for a resumed stage is before this run. */
  beganAt = Date.now();
  hasCheckpoint = false;
  /** While true, the work is never thrown away: some run will finish it. */
  hasIntent = false;
  /** The blocks whose outputs this run has put in place. */
  readonly published = new Set<string>();
  readonly reply: ReplySlot = { given: undefined };
  readonly store: Store;
  #attempt: Attempt;
  #isSaved = false;
  #isFolderNoted = false;
  /** The store was sent an intent, and its answer was lost. */
  #isIntentInDoubt = false;

  constructor(
    private readonly run: RunState,
    stage: Stage<ConfiguredBlock>,
  ) {
    this.store = run.options.store;
    const stageId = run.ids.kept(stage.id);
    this.#attempt = {
      id: run.originId ? `${digestOf(run.originId + stageId)}.${randomUUID()}` : randomUUID(),
      runId: run.info.id,
      flow: run.info.flow,
      inputsKey: run.inputsKey,
      stage: stageId,
      directory: run.directory,
      locks: run.movesPointers ? run.syncsOf(stage.nodes).map(({ sync }) => lockOf(sync)) : [],
      leftovers: [],
    };
  }

  get id(): string {
    return this.#attempt.id;
  }

  /** Unlike `id`, the same in each try of a server's run. */
  get workId(): string {
    return this.id.replace(/\..*/, '');
  }

  /** Takes over an attempt that this run has claimed, as it stood at its checkpoint. */
  async adopt({ id, locks, leftovers }: Attempt, beganAt: number): Promise<void> {
    this.#attempt = { ...this.#attempt, id, locks, leftovers };
    this.beganAt = beganAt;
    this.#isSaved = true;
    this.hasCheckpoint = true;
    for (const name of locks) await this.run.recovery.lock(name);
    await this.#dropLeftovers();
    await this.store.attempts.rewind(id);
    // It may have begun on another machine.
    if (this.store.carrier) await this.#save();
  }

  async lock(name: string): Promise<void> {
    await this.run.recovery.lock(name);
    if (!this.#attempt.locks.includes(name)) this.#attempt.locks.push(name);
    if (this.#isSaved) await this.#save();
  }

  async willStage(type: string, value: Value): Promise<() => void> {
    const leftover = { type, value };
    this.#attempt.leftovers.push(leftover);
    await this.#save();
    return () => {
      this.#attempt.leftovers = this.#attempt.leftovers.filter((other) => other !== leftover);
    };
  }

  async folderFor(block: string): Promise<string> {
    if (!this.#isSaved) await this.#save();
    if (!this.#isFolderNoted) await this.store.carrier?.noteFolder(this.id);
    this.#isFolderNoted = true;
    const folder = join(this.store.folderOf(this.id), encodeURIComponent(block));
    await mkdir(folder, { recursive: true });
    return folder;
  }

  get #held(): number {
    const { pointers, deliveries, rejects, replayed } = this.staged;
    return pointers.length + deliveries.length + rejects.length + replayed.length;
  }

  spillIfLarge(): Promise<void> | undefined {
    return this.#held < MOST_HELD ? undefined : this.#write();
  }

  async checkpoint(checkpoint: Value): Promise<void> {
    await this.#write({ checkpoint });
    this.hasCheckpoint = true;
  }

  /** Replaces the latest checkpoint by one of the same moment, so what came after is dropped. */
  async amendCheckpoint(checkpoint: Value): Promise<void> {
    await this.store.attempts.rewind(this.id);
    await this.store.attempts.stage(this.id, nothingStaged(), { checkpoint });
  }

  /** Intends, publishes and advances. */
  async commit(intent: Intent): Promise<void> {
    const changesNothing =
      !this.#isSaved &&
      this.#held === 0 &&
      !intent.committedStage &&
      !(intent.progress && this.run.flow.stages.length > 1) &&
      intent.outputs.length + intent.syncs.length === 0;
    if (changesNothing) return;
    await carryFilesOf(intent, this.id, this.store);
    await this.#write({ intent }).catch((error) => {
      this.#isIntentInDoubt =
        this.store.checkFence !== undefined && !(error instanceof RunTakenOver);
      throw error;
    });
    this.hasIntent = true;
    try {
      await finishIntent(this.#attempt, intent, this.run.options, (block) =>
        this.published.add(block),
      );
    } catch (error) {
      if (error instanceof IntentWithdrawn) {
        this.hasIntent = false;
        // The intent took its place.
        this.hasCheckpoint = false;
      }
      throw error;
    }
  }

  /** After a failure: keeps the checkpoint for a resume, and nothing outside the store. */
  async setAside(): Promise<void> {
    await this.#withdrawIfInDoubt();
    await this.store.carrier?.carry(this.id, 'checkpoint', ['.']);
    await this.#dropLeftovers();
  }

  /** The run's successor may have looked for these before they were staged. */
  async handInLeftovers(): Promise<void> {
    if (this.hasIntent || this.#isIntentInDoubt || this.#attempt.leftovers.length === 0) return;
    await this.store.attempts.handIn(this.#attempt);
  }

  async discard(): Promise<void> {
    await this.#withdrawIfInDoubt();
    // The run's history keeps its rejects, though their records will come again.
    this.staged = { ...nothingStaged(), rejects: this.staged.rejects };
    try {
      if (this.#held > 0) await this.#write();
    } finally {
      if (this.#isSaved) await discardAttempt(this.#attempt, this.run.options);
    }
  }

  /** An intent that outlived its staged outputs could never be finished. */
  async #withdrawIfInDoubt(): Promise<void> {
    if (this.#isIntentInDoubt) await this.store.attempts.withdraw(this.id);
  }

  async #dropLeftovers(): Promise<void> {
    if (this.#attempt.leftovers.length === 0) return;
    await discardLeftovers(this.#attempt, this.run.options);
    this.#attempt.leftovers = [];
    await this.#save();
  }

  async #save(): Promise<void> {
    await this.store.attempts.save(this.#attempt);
    this.#isSaved = true;
  }

  async #write(mark?: { checkpoint: Value } | { intent: Intent }): Promise<void> {
    const { staged } = this;
    // Floors take effect only with a mark, so until then they are carried along.
    this.staged = { ...nothingStaged(), ...(!mark && { floors: staged.floors }) };
    if (!this.#isSaved) await this.#save();
    await this.store.attempts.stage(this.id, staged, mark);
  }
}

function nothingStaged(): Staged {
  return { pointers: [], deliveries: [], floors: new Map(), rejects: [], replayed: [] };
}
