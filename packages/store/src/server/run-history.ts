import type { ExpressionBuilder } from 'kysely';
import type { RunKind } from '../run-status.ts';
import type { Database, RunRow, Tables } from '../tables.ts';

/*
 * History has one index, by kind and then time. So a page is a merge of each kind's newest runs,
 * and `run_counts` says which kinds there are.
 */

const MOST_COUNTED = 10_000;
const SUMMARY = [
  'id',
  'flow',
  'status',
  'trigger',
  'mode',
  'started_at',
  'ended_at',
  'error',
] as const;

export type RunSummaryRow = Pick<RunRow, (typeof SUMMARY)[number]>;

/** A place in history. Many runs share a millisecond, so the id breaks ties. */
export type Position = Pick<RunRow, 'started_at' | 'id'>;

export interface HistoryFilter {
  flow?: string | undefined;
  statuses?: readonly RunRow['status'][] | undefined;
  triggers?: readonly string[] | undefined;
  /** Inclusive, in the form of `toISOString`. */
  since?: string | undefined;
  /** Exclusive. */
  until?: string | undefined;
  isVisible?(flow: string): boolean;
}

export interface HistoryPage {
  /** Newest first. */
  runs: RunSummaryRow[];
  hasMore: boolean;
  /** Of all pages. */
  total: number;
  /** Counting stopped at `total`. */
  isTotalCapped: boolean;
}

type KindWithNewest = RunKind & { count: number; newest: string | null };

export async function historyPage(
  database: Database,
  filter: HistoryFilter,
  limit: number,
  after?: Position,
): Promise<HistoryPage> {
  const kinds = await kindsOf(database, filter, after);
  const runs = await mergeNewest(database, kinds, filter, limit + 1, after);
  const page = { runs: runs.slice(0, limit), hasMore: runs.length > limit };
  if (filter.since === undefined && filter.until === undefined) {
    const total = kinds.reduce((sum, { count }) => sum + count, 0);
    return { ...page, total, isTotalCapped: false };
  }
  const found = await countInPeriod(database, kinds, filter);
  return { ...page, total: Math.min(found, MOST_COUNTED), isTotalCapped: found > MOST_COUNTED };
}

/** Each with a time that none of its runs on this page can be newer than, newest first. */
async function kindsOf(
  database: Database,
  filter: HistoryFilter,
  after: Position | undefined,
): Promise<KindWithNewest[]> {
  const kinds = await database
    .selectFrom('run_counts')
    .select(['flow', 'status', 'trigger', 'count'])
    .select(({ selectFrom }) =>
      selectFrom('runs')
        .select('started_at')
        .where(ofCountedKind)
        .where(inPeriod(filter, after))
        .orderBy('started_at', 'desc')
        .limit(1)
        .as('newest'),
    )
    .where(wantedKinds(filter))
    .orderBy('newest', (order) => order.desc().nullsLast())
    .execute();
  return kinds.filter(({ flow }) => filter.isVisible?.(flow) ?? true);
}

async function mergeNewest(
  database: Database,
  kinds: readonly KindWithNewest[],
  filter: HistoryFilter,
  limit: number,
  after: Position | undefined,
): Promise<RunSummaryRow[]> {
  let best: RunSummaryRow[] = [];
  for (const { flow, status, trigger, newest } of kinds) {
    // Once the page is full, nothing older than its last run can enter it.
    const since = best[limit - 1]?.started_at ?? filter.since;
    if (newest === null || (since !== undefined && newest < since)) break;
    let query = database
      .selectFrom('runs')
      .select(SUMMARY)
      .where((builder) => builder.and({ flow, status, trigger }))
      .where(inPeriod({ since, until: filter.until }, after))
      .orderBy('started_at', 'desc')
      .orderBy('id', 'desc')
      .limit(limit);
    if (after) {
      query = query.where(({ eb, or }) =>
        or([eb('started_at', '!=', after.started_at), eb('id', '<', after.id)]),
      );
    }
    best = [...best, ...(await query.execute())].sort(newestFirst).slice(0, limit);
  }
  return best;
}

function newestFirst(a: Position, b: Position): number {
  if (a.started_at !== b.started_at) return a.started_at < b.started_at ? 1 : -1;
  return a.id < b.id ? 1 : -1;
}

async function countInPeriod(
  database: Database,
  kinds: readonly RunKind[],
  filter: HistoryFilter,
): Promise<number> {
  if (kinds.length === 0) return 0;
  // A cross join keeps SQLite to this order of tables.
  const matches = database
    .selectFrom('run_counts')
    .crossJoin('runs')
    .select('started_at')
    .where(wantedKinds(filter))
    .where('run_counts.flow', 'in', [...new Set(kinds.map(({ flow }) => flow))])
    .where(ofCountedKind)
    .where(inPeriod(filter))
    .limit(MOST_COUNTED + 1);
  const { count } = await database
    .selectFrom(matches.as('matches'))
    .select(({ fn }) => fn.countAll().as('count'))
    .executeTakeFirstOrThrow();
  return Number(count);
}

function wantedKinds({ flow, statuses, triggers }: HistoryFilter) {
  return ({ eb, and }: ExpressionBuilder<Tables, 'run_counts'>) =>
    and([
      eb('run_counts.count', '>', 0),
      ...(flow === undefined ? [] : [eb('run_counts.flow', '=', flow)]),
      ...(statuses ? [eb('run_counts.status', 'in', statuses)] : []),
      ...(triggers ? [eb('run_counts.trigger', 'in', triggers)] : []),
    ]);
}

/** Ties a query of `runs` to the row of `run_counts` around it. */
export function ofCountedKind({ eb, and, ref }: ExpressionBuilder<Tables, 'runs' | 'run_counts'>) {
  return and([
    eb('runs.flow', '=', ref('run_counts.flow')),
    eb('runs.status', '=', ref('run_counts.status')),
    eb('runs.trigger', '=', ref('run_counts.trigger')),
  ]);
}

function inPeriod({ since, until }: Pick<HistoryFilter, 'since' | 'until'>, after?: Position) {
  return ({ eb, and }: ExpressionBuilder<Tables, 'runs'>) => {
    const bounds = since === undefined ? [] : [eb('started_at', '>=', since)];
    // Of two upper bounds, the index would seek to only one, perhaps the far one.
    if (after && (until === undefined || after.started_at < until)) {
      bounds.push(eb('started_at', '<=', after.started_at));
    } else if (until !== undefined) {
      bounds.push(eb('started_at', '<', until));
    }
    return and(bounds);
  };
}
