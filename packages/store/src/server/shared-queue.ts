import { sql, type UpdateObject } from 'kysely';
import { interruptRun } from '../run-status.ts';
import type { Database, Tables } from '../tables.ts';
import { inTurnOf } from '../turns.ts';
import type { RunName } from './queue.ts';

/** The database's own clock, on which all machines agree. */
const NOW = sql<number>`(extract(epoch from clock_timestamp()) * 1000)::double precision`;

/** What a lone server remembers about its runs, kept in PostgreSQL for any worker to see. */
export class SharedQueue {
  constructor(private readonly database: Database) {}

  standingOf(id: string) {
    return this.database
      .selectFrom('runs')
      .select(['status', 'cancel_asked as cancelAsked', 'losses', 'stalls'])
      .where('id', '=', id)
      .executeTakeFirst();
  }

  /** Puts a run back in the queue if it is running, whether or not its holder is alive. */
  takeBack({ id, flow }: RunName): Promise<void> {
    return inTurnOf(this.database, flow, (transaction) =>
      interruptRun(transaction, id, { status: 'queued', was_killed: 1 }),
    );
  }

  /** False if the run has ended, or is not a server's. */
  async askToCancel(id: string): Promise<boolean> {
    const { numUpdatedRows } = await this.database
      .updateTable('runs')
      .set({ cancel_asked: 1 })
      .where('id', '=', id)
      .where('status', 'in', ['queued', 'running'])
      .where('version', 'is not', null)
      .executeTakeFirst();
    return numUpdatedRows > 0n;
  }

  async askedToCancel(ids: readonly string[]): Promise<string[]> {
    if (ids.length === 0) return [];
    const query = this.database.selectFrom('runs').select('id').where('id', 'in', ids);
    return (await query.where('cancel_asked', '=', 1).execute()).map(({ id }) => id);
  }

  keepLosses(id: string, losses: number): Promise<void> {
    return this.#change(id, { losses });
  }

  countStalls(id: string, change: 1 | -1): Promise<void> {
    return this.#change(id, { stalls: sql<number>`stalls + ${change}` });
  }

  /** Its flow starts nothing until the time, or until the run `behind` has ended. */
  rest(id: string, until: number, behind?: string): Promise<void> {
    return this.#change(id, { rests_until: until, rests_behind: behind ?? null });
  }

  /** True for one process, which has this long before another may sweep too. */
  async claimSweep(milliseconds: number): Promise<boolean> {
    const due_at = sql<number>`${NOW} + ${milliseconds}`;
    const claimed = await this.database
      .insertInto('queue_sweep')
      .values({ id: 1, due_at })
      .onConflict((conflict) =>
        conflict.column('id').doUpdateSet({ due_at }).where('queue_sweep.due_at', '<=', NOW),
      )
      .returning('id')
      .executeTakeFirst();
    return claimed !== undefined;
  }

  async sweepAgainIn(milliseconds: number): Promise<void> {
    const due_at = sql<number>`${NOW} + ${milliseconds}`;
    await this.database.updateTable('queue_sweep').set({ due_at }).execute();
  }

  async #change(id: string, changes: UpdateObject<Tables, 'runs'>): Promise<void> {
    await this.database.updateTable('runs').set(changes).where('id', '=', id).execute();
  }
}
