import { type ExpressionBuilder, sql } from 'kysely';
import { countRuns, type RunKind } from '../run-status.ts';
import type { Database, Tables } from '../tables.ts';
import { inTurnOf } from '../turns.ts';
import { ofCountedKind, type Position } from './run-history.ts';

/* What one transaction may remove. It holds the write lock, and the request thread. */
const RUNS_AT_ONCE = 500;
const BYTES_AT_ONCE = 4_000_000;
const ROWS_AT_ONCE = 2000;

/** Rejects that can still be replayed, or will be once their stage commits. */
const WAITING = ['open', 'staged'] as const;

/** How far the pruning of one kind of run has come. */
export interface Pruning extends RunKind {
  count: number;
  /** Only runs that started before this may go. */
  startedBefore: string;
  endedBefore: string;
  reached?: Position | undefined;
}

export interface PruningStep {
  removed: number;
  /** Runs that were passed over, as something needs them. */
  kept: number;
  isDone: boolean;
}

/** The kinds that have ended runs from before `time`, other than each kind's `spared` newest. */
export async function prunableKinds(
  database: Database,
  time: string,
  spared: number,
): Promise<Pruning[]> {
  const kinds = await database
    .selectFrom('run_counts')
    .select(['flow', 'status', 'trigger', 'count'])
    .select(({ selectFrom }) =>
      selectFrom('runs')
        .select('started_at')
        .where(ofCountedKind)
        .orderBy('started_at', 'desc')
        .limit(1)
        .offset(Math.max(0, spared - 1))
        .as('oldestSpared'),
    )
    .where('status', 'not in', ['queued', 'running'])
    .where('count', '>', spared)
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom('runs').select('started_at').where(ofCountedKind).where('started_at', '<', time),
      ),
    )
    .execute();
  return kinds.map(({ oldestSpared, ...kind }) => ({
    ...kind,
    startedBefore: spared > 0 && oldestSpared !== null && oldestSpared < time ? oldestSpared : time,
    endedBefore: time,
  }));
}

/** Removes the next few oldest runs that nothing needs, and moves `pruning` on. */
export function pruneRuns(database: Database, pruning: Pruning): Promise<PruningStep> {
  return inTurnOf(database, pruning.flow, async (transaction) => {
    const oldest = await nextOldest(transaction, pruning);
    if (oldest.length === 0) return { removed: 0, kept: 0, isDone: true };

    const candidates = await judge(transaction, oldest, pruning.endedBefore);
    const ids = candidates.filter(({ mayGo }) => mayGo).map(({ id }) => id);
    if (ids.length > 0) {
      const hasMoreRows = await removeLogsAndRejects(transaction, ids);
      if (hasMoreRows) return { removed: 0, kept: 0, isDone: false };
      // These go with the run, since a retry that found only some of them would skip work.
      await transaction.deleteFrom('run_stages').where('origin_id', 'in', ids).execute();
      await transaction.deleteFrom('batched_calls').where('run_id', 'in', ids).execute();
      await transaction.deleteFrom('runs').where('id', 'in', ids).execute();
      await countRuns(transaction, pruning, -ids.length);
    }
    pruning.count -= ids.length;
    pruning.reached = candidates.at(-1);
    return { removed: ids.length, kept: candidates.length - ids.length, isDone: false };
  });
}

async function nextOldest(transaction: Database, pruning: Pruning): Promise<Position[]> {
  const { flow, status, trigger, startedBefore, reached } = pruning;
  let query = transaction
    .selectFrom('runs')
    .select(['id', 'started_at'])
    .select(
      sql<number>`coalesce(octet_length(record), 0) + coalesce(octet_length(report), 0)`.as('size'),
    )
    .where((builder) => builder.and({ flow, status, trigger }))
    .where('started_at', '<', startedBefore)
    .orderBy('started_at')
    .orderBy('id')
    .limit(RUNS_AT_ONCE);
  if (reached) {
    query = query
      .where('started_at', '>=', reached.started_at)
      .where(({ eb, or }) =>
        or([eb('started_at', '!=', reached.started_at), eb('id', '>', reached.id)]),
      );
  }
  return withinBudget(await query.execute(), BYTES_AT_ONCE, ({ size }) => size);
}

async function judge(transaction: Database, runs: readonly Position[], endedBefore: string) {
  const ids = runs.map(({ id }) => id);
  const judged = await transaction
    .selectFrom('runs')
    .select(['id', 'started_at', 'batch_bytes'])
    .select((builder) =>
      builder
        .and([builder('ended_at', '<', endedBefore), builder.not(isNeeded(builder))])
        .as('mayGo'),
    )
    .where('id', 'in', ids)
    .orderBy('started_at')
    .orderBy('id')
    .execute();
  return withinBudget(judged, BYTES_AT_ONCE, ({ batch_bytes }) => batch_bytes ?? 0);
}

function isNeeded({ eb, and, or, not, exists, selectFrom }: ExpressionBuilder<Tables, 'runs'>) {
  const retries = selectFrom('runs as retry')
    .select('retry.id')
    .whereRef('retry.origin_id', '=', 'runs.id');
  const waitingRejects = selectFrom('rejects')
    .select('rejects.status')
    .where('rejects.status', 'in', WAITING);
  const laterWrites = selectFrom('runs as later')
    .select('later.id')
    .whereRef('later.flow', '=', 'runs.flow')
    .whereRef('later.inputs_key', '=', 'runs.inputs_key')
    .whereRef('later.started_at', '>', 'runs.started_at')
    .where('later.may_have_written', '=', sql.lit(1))
    .where('later.trigger', '!=', 'replay');
  return or([
    eb('needs_follow_up', '=', 1),
    exists(retries),
    // A repeat of an event whose run is gone counts as done, which this one's work is not.
    and([
      eb('status', 'in', ['failed', 'cancelled']),
      exists(
        selectFrom('webhook_events')
          .select('event_id')
          .whereRef('webhook_events.run_id', '=', 'runs.id'),
      ),
    ]),
    // A replay takes its inputs from the run that met the reject.
    exists(waitingRejects.whereRef('rejects.run_id', '=', 'runs.id')),
    // It also asks when the job last wrote, so as not to overwrite a newer record.
    and([
      eb('may_have_written', '=', 1),
      eb('trigger', '!=', 'replay'),
      exists(
        waitingRejects
          .whereRef('rejects.flow', '=', 'runs.flow')
          .whereRef('rejects.inputs_key', '=', 'runs.inputs_key'),
      ),
      not(exists(laterWrites)),
    ]),
  ]);
}

/** One run may have more of these than a transaction should take. Says whether more may be left. */
async function removeLogsAndRejects(
  transaction: Database,
  runIds: readonly string[],
): Promise<boolean> {
  const someLines = transaction
    .selectFrom('run_logs')
    .select(['run_id', 'line'])
    .where('run_id', 'in', runIds)
    .limit(ROWS_AT_ONCE);
  const someRejects = transaction
    .selectFrom('rejects')
    .select('id')
    .where('run_id', 'in', runIds)
    .limit(ROWS_AT_ONCE);
  const results = [
    await transaction
      .deleteFrom('run_logs')
      .where(({ eb, refTuple }) =>
        eb(refTuple('run_id', 'line'), 'in', someLines.$asTuple('run_id', 'line')),
      )
      .executeTakeFirst(),
    await transaction.deleteFrom('rejects').where('id', 'in', someRejects).executeTakeFirst(),
  ];
  return results.some(({ numDeletedRows }) => numDeletedRows >= ROWS_AT_ONCE);
}

/** The first items, up to and including the one that uses up the budget. */
function withinBudget<Item>(items: Item[], budget: number, costOf: (item: Item) => number): Item[] {
  let spent = 0;
  for (const [index, item] of items.entries()) {
    spent += costOf(item);
    if (spent >= budget) return items.slice(0, index + 1);
  }
  return items;
}
