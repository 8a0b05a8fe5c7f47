import { inChunks, readFields, readValue } from '../rows.ts';
import type { Database, RunRow } from '../tables.ts';
import { readRequest } from './enqueue.ts';
import { historyPage } from './run-history.ts';

export type RunHeading = Pick<RunRow, 'id' | 'flow' | 'status' | 'version'>;

export function runHeading(database: Database, id: string): Promise<RunHeading | undefined> {
  return database
    .selectFrom('runs')
    .select(['id', 'flow', 'status', 'version'])
    .where('id', '=', id)
    .executeTakeFirst();
}

export async function runDetails(database: Database, id: string) {
  const row = await database.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row) return undefined;
  const { stage, window, scheduledFor } = readRequest(row.request);
  const answer = readValue(row.reply ?? 'null');
  return {
    id: row.id,
    flow: row.flow,
    version: row.version,
    status: row.status,
    mode: row.mode,
    trigger: row.trigger,
    triggerName: row.trigger_name,
    actor: row.actor,
    inputs: readFields(row.inputs),
    record: readValue(row.record ?? 'null'),
    reply: typeof answer === 'string' ? null : answer,
    stage: stage ?? null,
    window: window ?? null,
    scheduledFor: scheduledFor ?? null,
    batchSize: row.batch_size,
    queuedAt: row.queued_at,
    startedAt: row.started_at,
    endedAt: row.ended_at,
    error: row.error,
    originId: row.origin_id,
    report: row.report,
  };
}

/** A retry in this run's line that did the work, if one has. */
export async function successfulRetry(database: Database, id: string): Promise<string | undefined> {
  const origin = database
    .selectFrom('runs')
    .select(({ fn }) => fn.coalesce('origin_id', 'id').as('id'))
    .where('id', '=', id);
  const retry = await database
    .selectFrom('runs')
    .select('id')
    .where('origin_id', '=', origin)
    .where('status', 'in', ['succeeded', 'warned'])
    .executeTakeFirst();
  return retry?.id;
}

/** Whole rows: the newest, or with `idPart` those whose ids begin or end so. */
export async function findRunRows(
  database: Database,
  { flow, idPart, limit }: { flow?: string; idPart?: string; limit: number },
): Promise<RunRow[]> {
  const rows = database.selectFrom('runs').selectAll();
  if (idPart !== undefined) {
    if (/[%_\\]/.test(idPart)) return [];
    // Ids are in lower case, and only SQLite's `like` ignores case.
    const part = idPart.toLowerCase();
    const ids = database
      .selectFrom('runs')
      .select('id')
      .where(({ eb, or }) => or([eb('id', 'like', `${part}%`), eb('id', 'like', `%${part}`)]));
    return rows.where('id', 'in', ids.orderBy('id').limit(limit)).orderBy('id').execute();
  }
  const found: RunRow[] = [];
  for (const chunk of inChunks((await historyPage(database, { flow }, limit)).runs)) {
    const ids = chunk.map(({ id }) => id);
    const query = rows.where('id', 'in', ids).orderBy('started_at', 'desc').orderBy('id', 'desc');
    found.push(...(await query.execute()));
  }
  return found;
}
