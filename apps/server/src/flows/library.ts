import { isDeepStrictEqual } from 'node:util';
import type { Database } from '@millrace/store';
import { recordUses } from '@millrace/store/catalog/uses';
import type { FlowRow, FlowVersionRow } from '@millrace/store/server/flow-tables';
import { addVersion, findVersion } from '@millrace/store/server/flow-versions';
import { changeFlow, findFlow, listFlows, putFlow } from '@millrace/store/server/flows';
import { dropPins } from '@millrace/store/server/pins';
import { changeTopic, renewStamp } from '@millrace/store/server/stamps';
import { dropWebhookLeftovers } from '@millrace/store/server/webhook-leftovers';
import type { Caller } from '../access/caller.ts';
import { ApiError } from '../api/api-error.ts';
import { OutOfDate, type RequireCurrent } from '../cluster/copies.ts';
import { OneAtATime } from '../resources/one-at-a-time.ts';
import type { Services } from '../services.ts';
import { namesShownTo } from './authority.ts';
import {
  type Edit,
  type ReadEdit,
  readEdits,
  refuseClashingIds,
  refuseStale,
  withDraft,
} from './edits.ts';
import type { FlowRegistry } from './published-flows.ts';
import { planRelease, recordCatalogUses } from './release.ts';
import { readText } from './written.ts';

export interface FlowServices extends Services {
  readonly flows: FlowRegistry;
}

export interface Saved {
  row: FlowRow;
  isNew: boolean;
  isDraftChanged: boolean;
  isNewVersion: boolean;
}

interface Step extends Saved {
  before: FlowRow | undefined;
  text: string;
}

/** Every change to flows goes through here, which keeps the store and the registry in step. */
export class FlowLibrary {
  /** A change is checked against the published flows, which must hold still until it is stored. */
  readonly #changes = new OneAtATime();
  readonly #database: Database;

  constructor(private readonly services: FlowServices) {
    this.#database = services.store.database;
  }

  async find(id: string, database = this.#database): Promise<FlowRow> {
    const row = await findFlow(database, id);
    if (!row || row.is_deleted) throw new ApiError(404, `There is no flow "${id}".`);
    return row;
  }

  async version(id: string, number: string): Promise<FlowVersionRow> {
    const found = /^\d{1,9}$/.test(number) && (await findVersion(this.#database, id, +number));
    if (!found) throw new ApiError(404, `The flow "${id}" has no version ${number}.`);
    return found;
  }

  async saveOne(edit: Edit, caller: Caller, { publish = false } = {}): Promise<FlowRow> {
    const [saved] = await this.save([edit], caller, { publish });
    return saved?.row ?? this.find(edit.id);
  }

  /** Saves drafts, and publishes them if asked: all of them, or none. */
  save(edits: readonly Edit[], caller: Caller, { publish = false } = {}): Promise<Saved[]> {
    return this.#change(async (requireCurrent) => {
      const { flows, events } = this.services;
      const forbidden = edits.find(({ id }) => !caller.mayOnFlow(id, 'editor'));
      if (forbidden) throw new ApiError(403, `You may not edit the flow "${forbidden.id}".`);
      await refuseClashes(this.#database, edits);

      const steps: Step[] = [];
      for (const edit of readEdits(edits)) steps.push(await this.#plan(edit, caller, publish));
      const texts = Object.fromEntries(steps.map(({ row, text }) => [row.id, text]));
      const release = publish ? planRelease(texts, flows, caller) : undefined;
      if (release) flows.expect([...release.flows, ...release.callers]);

      const isReleased = steps.some(({ isNewVersion }) => isNewVersion);
      await this.#database.transaction().execute(async (transaction) => {
        await requireCurrent(transaction);
        if (steps.some(({ isNew }) => isNew)) await refuseClashes(transaction, edits);
        for (const step of steps) await this.#store(transaction, step, caller);
        if (release) await recordCatalogUses(transaction, release);
        if (isReleased) await renewStamp(transaction, 'flows');
      });
      if (isReleased) await this.services.copies.noteChange();
      for (const { row, isDraftChanged } of steps) {
        if (isDraftChanged) events.emit('draft', row.id, row.revision);
      }
      return steps;
    });
  }

  setActive(id: string, isActive: boolean): Promise<void> {
    return this.#changePublished(id, async (transaction) => {
      const current = this.services.flows.current(id);
      if (!current) throw new ApiError(409, `The flow "${id}" has not been published.`);
      await changeFlow(transaction, id, { is_active: Number(isActive) });
    });
  }

  setTags(id: string, tags: readonly string[]): Promise<void> {
    return this.#database.transaction().execute(async (transaction) => {
      await this.find(id, transaction);
      await changeFlow(transaction, id, { tags: JSON.stringify([...new Set(tags)].sort()) });
    });
  }

  /** Its history, versions and pointers stay under its id, and so do the grants that guard them. */
  async delete(id: string, caller: Caller): Promise<void> {
    const { flows, runner, events } = this.services;
    let wasPublished = false;
    await this.#changePublished(id, async (transaction) => {
      const callers = idsOf(flows.callersOf([id]));
      if (callers.length > 0) {
        const names = namesShownTo(caller, callers);
        throw new ApiError(409, `"${id}" is called by ${names}. Change that first.`);
      }
      wasPublished = flows.current(id) !== undefined;
      await changeFlow(transaction, id, { is_deleted: 1, is_active: 0, version: null });
      await dropPins(transaction, id);
      await recordUses(transaction, id, []);
      await dropWebhookLeftovers(transaction);
    });
    // The registry announces only those that it had.
    if (!wasPublished) events.emit('flow', id);
    await runner.cancelQueue(id);
  }

  /** It is done again if another server got in between its checks and its transaction. */
  #change<T>(work: (requireCurrent: RequireCurrent) => Promise<T>): Promise<T> {
    const { copies, flows } = this.services;
    return this.#changes.run(() => copies.basedOn('flows', work).finally(() => flows.expect([])));
  }

  #changePublished(id: string, work: (transaction: Database) => Promise<void>): Promise<void> {
    return this.#change(async (requireCurrent) => {
      await changeTopic(this.#database, 'flows', async (transaction) => {
        await requireCurrent(transaction);
        await this.find(id, transaction);
        await work(transaction);
      });
      await this.services.copies.noteChange();
    });
  }

  async #plan(edit: ReadEdit, caller: Caller, publish: boolean): Promise<Step> {
    const before = await findFlow(this.#database, edit.id);
    refuseStale(edit, before);
    const row = withDraft(edit, before, { updated_at: this.#now(), updated_by: caller.name });

    const publishedText = this.services.flows.current(edit.id)?.texts[edit.id];
    const publishedMeaning = publishedText && readText(publishedText).meaning;
    const isNewVersion = publish && edit.meaning !== publishedMeaning;
    const draftMeaning = row.draft === edit.text ? edit.meaning : readText(row.draft).meaning;
    row.has_changes = Number(draftMeaning !== (publish ? edit.meaning : publishedMeaning));
    return {
      row,
      isNewVersion,
      isNew: !before || before.is_deleted === 1,
      isDraftChanged: row.revision !== before?.revision,
      before,
      text: isNewVersion ? edit.text : (publishedText ?? edit.text),
    };
  }

  async #store(transaction: Database, step: Step, caller: Caller): Promise<void> {
    const { row, before, text } = step;
    if (!isDeepStrictEqual(await findFlow(transaction, row.id), before)) throw new OutOfDate();
    if (step.isNewVersion) {
      if (row.version === null) row.is_active = 1;
      const published = { published_at: this.#now(), published_by: caller.name };
      row.version = await addVersion(transaction, { ...published, flow: row.id, text });
    }
    await putFlow(transaction, row);
  }

  #now(): string {
    return new Date(this.services.clock.now()).toISOString();
  }
}

async function refuseClashes(database: Database, edits: readonly Edit[]): Promise<void> {
  refuseClashingIds(idsOf(edits), idsOf(await listFlows(database)));
}

function idsOf(flows: readonly { id: string }[]): string[] {
  return flows.map(({ id }) => id);
}
