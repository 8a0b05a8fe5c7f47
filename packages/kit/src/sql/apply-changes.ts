import { setTimeout } from 'node:timers/promises';
import { FatalError, messageOf } from '@millrace/values';
import type { Changes } from '../database.ts';
import type { Fenced } from '../fence.ts';
import type { Dialect } from './dialect.ts';
import { Markers } from './markers.ts';
import { isRefusal, Parts, refusal } from './parts.ts';
import type { Session } from './session.ts';
import { looseName, parseTableName } from './table-name.ts';
import { workplaceIn } from './workplace.ts';

const MOST_TRIES = 5;
const FIRST_PAUSE_MILLISECONDS = 50;

/** Tries again after a deadlock or a lost connection. The marker shows if a try got through. */
export async function applyChanges(
  changes: Changes,
  connect: () => Promise<Session>,
  dialect: Dialect,
  fenced: Fenced,
): Promise<void> {
  for (let tries = 1; ; tries++) {
    // A session of its own takes its locks, temporary tables and settings with it.
    const session = await connect();
    try {
      return await new Try(changes, session, dialect).run(fenced);
    } catch (error) {
      if (isRefusal(error) || tries === MOST_TRIES) throw error;
    } finally {
      await session.close();
    }
    await setTimeout(FIRST_PAUSE_MILLISECONDS * 2 ** tries * Math.random());
  }
}

class Try {
  readonly #markers: Markers;
  readonly #parts: Parts;

  constructor(
    private readonly changes: Changes,
    private readonly session: Session,
    private readonly dialect: Dialect,
  ) {
    this.#markers = new Markers(session, dialect);
    this.#parts = new Parts(changes, workplaceIn(session, dialect), dialect);
  }

  async run({ checkFence }: Fenced): Promise<void> {
    const { changes, session } = this;
    if (!(await this.#markers.exist())) await this.#createMarkers();
    if (checkFence) await session.evict?.(this.#ownLock, checkFence);
    await session.begin(this.#locks());
    if (await this.#markers.has(changes)) return;
    // With the locks held, a successor cannot withdraw this commit or make a newer one first.
    await checkFence?.();
    try {
      await this.#applyAll();
      await this.#markers.prune(changes);
      await session.run('COMMIT');
    } catch (error) {
      if (!isRefusal(error)) throw error;
      await session.rollBack();
      if (!(await this.#markers.has(changes))) throw this.#refusal(messageOf(error));
      throw new FatalError(`A procedure committed a part of the work. Then: ${messageOf(error)}`);
    }
  }

  async #createMarkers(): Promise<void> {
    try {
      await this.#markers.createTable();
    } catch (error) {
      if (!isRefusal(error)) throw error;
      throw this.#refusal(`Its table of commits cannot be made: ${messageOf(error)}`);
    }
  }

  /**
   * The id makes a repeat wait for an earlier try that the server is still working on. The tables
   * make loads take turns, and in one order, so that they cannot deadlock.
   */
  #locks(): string[] {
    const { loads } = this.changes;
    const tables = loads.map(({ table }) => looseName(parseTableName(table, this.dialect)));
    const locks = new Set(tables.map((table) => `table ${table}`));
    return [this.#ownLock, ...[...locks].sort()];
  }

  get #ownLock(): string {
    return `commit ${this.changes.id}`;
  }

  async #applyAll(): Promise<void> {
    await this.#parts.shape();
    if (!this.dialect.rollsBackTables) await this.session.begin([]);
    await this.#markers.add(this.changes);
    await this.#parts.apply();
  }

  #refusal(cause: string): Error {
    return refusal(cause, this.#parts.block);
  }
}
