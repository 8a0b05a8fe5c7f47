import {
  type CommittedStage,
  type Fields,
  type NewRun,
  type RunEnding,
  type Runs,
  stringifyJson,
} from '@millrace/kit';
import { sql } from 'kysely';
import { unfenced, type Writer } from './fence.ts';
import type { Presence } from './presence.ts';
import { readFields, unpacked } from './rows.ts';
import { countRuns, endRun, freeLocks, interruptRun, kindOf, moveRun } from './run-status.ts';
import { findRunRows } from './server/run-details.ts';
import { storedFormsOf } from './stored-text.ts';
import type { Database, RunRow } from './tables.ts';

export interface RunRecord {
  id: string;
  flow: string;
  status: RunRow['status'];
  mode: NewRun['mode'];
  trigger: string;
  inputs: Fields;
  startedAt: string;
  endedAt: string | null;
  error: string | null;
  /** JSON. Null while it runs, and if it was killed. */
  report: string | null;
}

export const COMMITTED_STAGE_VALUES = ['after', 'variables'];

const KILLED = {
  status: 'failed',
  was_killed: 1,
  error: 'Its process ended before the run did.',
} as const;
const REQUEUED = { status: 'queued', was_killed: 1 } as const;

export class SqlRuns implements Runs {
  constructor(
    private readonly database: Database,
    private readonly presence: Presence,
    private readonly writer: Writer = unfenced(database),
    /** For a queued run on a shared store, where a sweep looks for dead processes each second. */
    private readonly isSwept = false,
  ) {}

  async begin({ inputs, inputsKey, startedAt, ...run }: NewRun): Promise<void> {
    const holder = this.presence.holder();
    if (!this.isSwept) await this.settleKilled();
    const beginning = {
      mode: run.mode,
      status: 'running',
      inputs: stringifyJson(inputs),
      inputs_key: inputsKey,
      may_have_written: 1,
      started_at: startedAt,
    } as const;
    await this.writer.inTurn(async (transaction) => {
      // A worker has already claimed a run from the queue.
      if (await moveRun(transaction, run.id, ['running'], beginning)) return;
      const row = { ...run, ...beginning, holder, was_killed: 0 };
      await transaction.insertInto('runs').values(row).execute();
      await countRuns(transaction, row, 1);
    });
  }

  end(id: string, { wroteRecords, ...ending }: RunEnding): Promise<void> {
    return this.writer.inTurn(async (transaction) => {
      await endRun(transaction, id, { ...ending, may_have_written: Number(wroteRecords) });
      // Only a retry would need them.
      if (ending.status !== 'succeeded' && ending.status !== 'warned') return;
      await transaction.deleteFrom('run_stages').where('origin_id', '=', id).execute();
    });
  }

  withdraw(id: string): Promise<void> {
    return this.writer.inTurn(async (transaction) => {
      const kind = await kindOf(transaction, id);
      if (kind) await countRuns(transaction, kind, -1);
      await transaction.deleteFrom('runs').where('id', '=', id).execute();
      await freeLocks(transaction, id);
    });
  }

  async lock(name: string, runId: string): Promise<{ id: string; flow: string } | undefined> {
    for (;;) {
      await this.writer.statement((database) =>
        database
          .insertInto('locks')
          .values({ name, run_id: runId })
          .onConflict((conflict) => conflict.column('name').doNothing())
          .execute(),
      );
      const owner = await this.database
        .selectFrom('locks')
        .innerJoin('runs', 'runs.id', 'locks.run_id')
        .select(['runs.id', 'runs.flow', 'runs.holder'])
        .where('name', 'in', storedFormsOf(name))
        .executeTakeFirst();
      if (owner?.id === runId) return undefined;
      if (owner && (await this.presence.isAlive(owner.holder))) {
        return { id: owner.id, flow: owner.flow };
      }
      await this.settleKilled();
    }
  }

  async unlock(names: readonly string[], runId: string): Promise<void> {
    if (names.length === 0) return;
    await this.writer.statement((database) =>
      database
        .deleteFrom('locks')
        .where('run_id', '=', runId)
        .where('name', 'in', names.flatMap(storedFormsOf))
        .execute(),
    );
  }

  /**
   * Frees the locks of runs whose processes have died. A server's run goes back in the queue, and
   * any other has failed.
   */
  async settleKilled(): Promise<void> {
    const running = this.database.selectFrom('runs').where('status', '=', sql.lit('running'));
    for (const { holder } of await running.select('holder').distinct().execute()) {
      if (await this.presence.isAlive(holder)) continue;
      await this.database.transaction().execute(async (transaction) => {
        const query = running.select(['id', 'version']).where('holder', '=', holder);
        for (const { id, version } of (await transaction.executeQuery(query)).rows) {
          await interruptRun(transaction, id, version === null ? KILLED : REQUEUED);
        }
      });
    }
  }

  async lastWrite(flow: string, inputsKey: string): Promise<string | undefined> {
    const row = await this.database
      .selectFrom('runs')
      .select('started_at')
      .where('flow', '=', flow)
      .where('inputs_key', '=', inputsKey)
      .where('trigger', '!=', 'replay')
      .where('may_have_written', '=', sql.lit(1))
      .orderBy('started_at', 'desc')
      .limit(1)
      .executeTakeFirst();
    return row?.started_at;
  }

  async committedStages(flow: string, inputsKey: string): Promise<CommittedStage[]> {
    const rows = await this.database
      .selectFrom('committed_stages')
      .select('state')
      .where('flow', '=', flow)
      .where('inputs_key', '=', inputsKey)
      .orderBy('committed_at')
      .execute();
    return rows.map(({ state }) => unpacked<CommittedStage>(state, COMMITTED_STAGE_VALUES));
  }

  async progressOf(originId: string): Promise<CommittedStage[]> {
    const rows = await this.database
      .selectFrom('run_stages')
      .select('state')
      .where('origin_id', '=', originId)
      .orderBy('committed_at')
      .execute();
    return rows.map(({ state }) => unpacked<CommittedStage>(state, COMMITTED_STAGE_VALUES));
  }

  async forgetCommittedStages(flow: string, inputsKey: string): Promise<void> {
    await this.writer.statement((database) =>
      database
        .deleteFrom('committed_stages')
        .where('flow', '=', flow)
        .where('inputs_key', '=', inputsKey)
        .execute(),
    );
  }

  /** Newest first. `idPart` is the beginning or the end of an id. */
  async list(filter: { flow?: string; idPart?: string; limit: number }): Promise<RunRecord[]> {
    await this.settleKilled();
    return (await findRunRows(this.database, filter)).map((row) => ({
      id: row.id,
      flow: row.flow,
      status: row.status,
      mode: row.mode,
      trigger: row.trigger,
      inputs: readFields(row.inputs),
      startedAt: row.started_at,
      endedAt: row.ended_at,
      error: row.error,
      report: row.report,
    }));
  }
}
