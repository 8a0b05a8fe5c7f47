import type { Insertable } from 'kysely';
import { inChunks } from '../rows.ts';
import { countRuns, type RunKind } from '../run-status.ts';
import type { Database, RejectRow, RunColumns } from '../tables.ts';

export type PastRun = Partial<Insertable<RunColumns>> & Pick<RunColumns, 'id' | 'started_at'>;

/** Writes history for tests and benchmarks: by default, webhook calls of `job` that succeeded. */
export function addPastRuns(database: Database, runs: readonly PastRun[]): Promise<void> {
  const rows = runs.map((run) => ({
    ...({ flow: 'job', status: 'succeeded', trigger: 'webhook', mode: 'incremental' } as const),
    ...{ inputs: '{}', inputs_key: '', holder: '', was_killed: 0, may_have_written: 0 },
    ...{ version: 1, queued_at: run.started_at, ended_at: run.started_at },
    ...{ tries: 1, needs_follow_up: 0 },
    ...run,
  }));
  const kinds = new Map<string, RunKind & { count: number }>();
  for (const { flow, status, trigger } of rows) {
    const key = [flow, status, trigger].join();
    kinds.set(key, { flow, status, trigger, count: (kinds.get(key)?.count ?? 0) + 1 });
  }
  return database.transaction().execute(async (transaction) => {
    for (const chunk of inChunks(rows))
      await transaction.insertInto('runs').values(chunk).execute();
    for (const kind of kinds.values()) await countRuns(transaction, kind, kind.count);
  });
}

/** By default they are open, of the block `check` of `job`, and in the order of their ids. */
export async function addRejects(
  database: Database,
  rejects: readonly (Partial<RejectRow> & Pick<RejectRow, 'id' | 'run_id'>)[],
): Promise<void> {
  const rows = rejects.map((reject) => ({
    ...({ flow: 'job', block: 'check', status: 'open', cause: 'It is odd.' } as const),
    ...{ sequence: reject.id, identity: reject.id, attempt_id: '', segment: 0, inputs_key: '' },
    ...{ record: '{}', surroundings: '{}', created_at: '2026-01-01T00:00:00.000Z' },
    ...reject,
  }));
  for (const chunk of inChunks(rows)) await database.insertInto('rejects').values(chunk).execute();
}
