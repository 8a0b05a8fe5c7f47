import { type BlockContext, needsFullRun, type Value, z } from '@millrace/kit';
import { forEachFile, type StagedFiles } from '../staging.ts';
import type { Place } from './place.ts';
import { extendsFiles, type WriteSettings } from './settings.ts';

const entrySchema = z.object({
  name: z.string(),
  /** The name that the path gave, before any time or part number. */
  partition: z.string(),
  part: z.int().optional(),
  size: z.int(),
  /** It gathers the records of many runs, by merge or append. */
  isCumulative: z.boolean(),
  writers: z.array(z.string()),
});

const stateSchema = z.object({
  files: z.array(entrySchema).default([]),
  columns: z.array(z.string()).optional(),
  /** Writers whose earlier records are no longer in the files. */
  outdated: z.array(z.string()).default([]),
  /** The time in the newest name of a file for each run. */
  latestTime: z.int().default(0),
});

type Entry = z.output<typeof entrySchema>;

export type WrittenFile = Pick<Entry, 'name' | 'partition' | 'part' | 'size'>;

/** What earlier runs wrote to a place, and for whom. A writer is a flow under one set of inputs. */
export class Ledger {
  readonly #writer: string;

  private constructor(
    private readonly key: string,
    readonly state: z.output<typeof stateSchema>,
    private readonly place: Place,
    private readonly settings: WriteSettings,
    private readonly context: BlockContext,
  ) {
    this.#writer = JSON.stringify([context.run.flow, context.sync.inputsKey]);
  }

  static async open(place: Place, settings: WriteSettings, context: BlockContext): Promise<Ledger> {
    const { address, name } = place;
    await context.lock(address);
    // Through a symbolic link, one address has several names.
    const key = `file.write ${JSON.stringify([address, name])}`;
    const state = stateSchema.parse((await context.stateOf(key)) ?? {});
    return new Ledger(key, state, place, settings, context);
  }

  /** Refuses to add changes to files that lack the records before them. */
  async checkEarlierOutput(): Promise<void> {
    const { place, state, context } = this;
    if (!extendsFiles(this.settings)) return;
    const { needsEarlierOutput } = context.sync;
    if (needsEarlierOutput && state.outdated.includes(this.#writer)) {
      throw needsFullRun(
        `${place.pathOf(place.name)} has been replaced, and lacks the earlier records of these inputs. Runs with different inputs are best given different paths.`,
      );
    }
    const cumulative = state.files.filter(({ isCumulative }) => isCumulative);
    const checked = await forEachFile(cumulative, async (entry) => {
      const file = await place.storage.stat(place.pathOf(entry.name), context);
      return !file || (file.size === 0 && entry.size > 0) ? [entry] : [];
    });
    const vanished = checked.flat();
    if (vanished[0] && needsEarlierOutput) {
      throw needsFullRun(
        `${place.pathOf(vanished[0].name)}, which earlier runs wrote, is gone or empty.`,
      );
    }
    this.#forget(vanished);
  }

  /** Enters this run's files, and gives the earlier ones that must go with them. */
  async enter(written: readonly WrittenFile[], isFull: boolean): Promise<StagedFiles['removals']> {
    const { mode = 'replace' } = this.settings;
    const { isIncremental } = this.context.sync;
    const isCumulative = extendsFiles(this.settings);
    const startsOver = mode === 'replace' || isFull;
    // Only a full run asks who wrote the others, and a webhook's every call has new inputs.
    const isTracked = mode === 'replace' || isIncremental;

    const earlier = new Map(this.state.files.map((entry) => [this.#identityOf(entry), entry]));
    const entries = written.map((file): Entry => {
      const before = earlier.get(this.#identityOf(file));
      earlier.delete(this.#identityOf(file));
      if (before && startsOver) this.#outdateWritersOf(before);
      const writers = new Set(before?.isCumulative && !startsOver ? before.writers : []);
      if (isTracked) writers.add(this.#writer);
      return { ...file, isCumulative, writers: [...writers] };
    });
    const others = [...earlier.values()];
    const stale = startsOver ? this.#staleAmong(others, written) : [];
    this.state.files = isTracked || isCumulative ? [...others, ...entries] : others;
    this.#forget(stale);

    const outdated = new Set(this.state.outdated);
    if (mode === 'replace' && isIncremental && !isFull) outdated.add(this.#writer);
    else outdated.delete(this.#writer);
    this.state.outdated = [...outdated];
    return (await forEachFile(stale, (entry) => this.#removalOf(entry))).flat();
  }

  async hasEarlierOutput(): Promise<boolean> {
    const { place, state, context } = this;
    if (state.files.length > 0) return true;
    return !place.isPartitioned && !!(await place.storage.stat(place.pathOf(place.name), context));
  }

  toCommit(): Map<string, Value> {
    return new Map([[this.key, this.state]]);
  }

  /** This writer's own, and the leftover parts of a file that has just been replaced. */
  #staleAmong(entries: readonly Entry[], written: readonly WrittenFile[]): Entry[] {
    const replaced = this.settings.mode === 'per-run' ? [] : written;
    const partitions = new Set(replaced.map(({ partition }) => this.place.identityOf(partition)));
    return entries.filter(
      ({ writers, partition }) =>
        writers.includes(this.#writer) || partitions.has(this.place.identityOf(partition)),
    );
  }

  async #removalOf({ name, size }: Entry): Promise<StagedFiles['removals']> {
    const path = this.place.pathOf(name);
    const file = await this.place.storage.stat(path, this.context);
    if (!file) return [];
    if (file.size === size) return [{ path, version: file.version }];
    this.context.warn(`${path} is out of date, but was left, as something else has changed it.`);
    return [];
  }

  #forget(entries: readonly Entry[]): void {
    const forgotten = new Set(entries);
    this.state.files = this.state.files.filter((entry) => !forgotten.has(entry));
    for (const entry of entries) this.#outdateWritersOf(entry);
  }

  #outdateWritersOf({ isCumulative, writers }: Entry): void {
    if (isCumulative) this.state.outdated = [...new Set([...this.state.outdated, ...writers])];
  }

  #identityOf({ name }: WrittenFile): string {
    return this.place.identityOf(name);
  }
}
