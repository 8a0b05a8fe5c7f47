import type { ExpressionBuilder } from 'kysely';
import type { RunKind } from '../run-status.ts';
import type { Database, RunRow, Tables } from '../tables.ts';

/*
 * History has one index, by kind and then time. So a page is a merge of each kind's newest runs,
 * and `run_counts` says which kinds there are.
 */

const MOST_COUNTED = 10_000;
const KINDS_FOR_TIES = 200;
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

/** A filter whose `isVisible` has been asked about each flow. */
type Search = HistoryFilter & { hiddenFlows: string[] };

/** With a time that none of its runs on the page can be newer than. Null if it has none. */
type DatedKind = RunKind & { newest: string | null };

export async function historyPage(
  database: Database,
  filter: HistoryFilter,
  limit: number,
  after?: Position,
): Promise<HistoryPage> {
  const search: Search = { ...filter, hiddenFlows: [] };
  let total = 0;
  for (const { flow, count } of await countsByFlow(database, search)) {
    if (filter.isVisible?.(flow) === false) search.hiddenFlows.push(flow);
    else total += Number(count);
  }
  const hasPeriod = filter.since !== undefined || filter.until !== undefined;
  const counted = hasPeriod ? await kindsInPeriod(database, search, after) : undefined;
  if (counted) total = counted.reduce((sum, { count }) => sum + Number(count), 0);
  const isTotalCapped = hasPeriod && total > MOST_COUNTED;

  const kinds = (!isTotalCapped && counted) || kindsByNewest(database, search, limit + 1, after);
  const runs = await mergeNewest(database, search, kinds, limit + 1, after);
  const page = { runs: runs.slice(0, limit), hasMore: runs.length > limit };
  return { ...page, total: isTotalCapped ? MOST_COUNTED : total, isTotalCapped };
}

function countsByFlow(database: Database, search: Search) {
  return database
    .selectFrom('run_counts')
    .select(({ fn }) => ['flow', fn.sum('count').as('count')])
    .where(wantedKinds(search))
    .groupBy('flow')
    .execute();
}

async function* kindsByNewest(database: Database, search: Search, limit: number, after?: Position) {
  const query = database
    .selectFrom('run_counts')
    .select(['flow', 'status', 'trigger'])
    .select(({ selectFrom }) =>
      selectFrom('runs')
        .select('started_at')
        .where(ofCountedKind)
        .where(inPeriod(search, after))
        .orderBy('started_at', 'desc')
        .limit(1)
        .as('newest'),
    )
    .where(wantedKinds(search))
    .orderBy('newest', (order) => order.desc().nullsLast());

  // A page needs no more kinds than it has runs, unless many share the millisecond at either end.
  const enough = limit + KINDS_FOR_TIES;
  const likely = await query.limit(enough).execute();
  yield* likely;
  if (likely.length < enough) return;
  const seen = new Set(likely.map(nameOf));
  yield* (await query.execute()).filter((kind) => !seen.has(nameOf(kind)));
}

function nameOf({ flow, status, trigger }: RunKind): string {
  return [status, trigger, flow].join();
}

async function mergeNewest(
  database: Database,
  search: Search,
  kinds: Iterable<DatedKind> | AsyncIterable<DatedKind>,
  limit: number,
  after: Position | undefined,
): Promise<RunSummaryRow[]> {
  let best: RunSummaryRow[] = [];
  const seen = new Set<string>();
  for await (const { newest, flow, status, trigger } of kinds) {
    // Once the page is full, nothing older than its last run can enter it.
    const since = best[limit - 1]?.started_at ?? search.since;
    if (newest === null || (since !== undefined && newest < since)) break;
    let query = database
      .selectFrom('runs')
      .select(SUMMARY)
      .where((builder) => builder.and({ flow, status, trigger }))
      .where(inPeriod({ since, until: search.until }, after))
      .orderBy('started_at', 'desc')
      .orderBy('id', 'desc')
      .limit(limit);
    if (after) {
      query = query.where(({ eb, or }) =>
        or([eb('started_at', '!=', after.started_at), eb('id', '<', after.id)]),
      );
    }
    // A run whose status changes between two queries could be found under both kinds.
    const found = (await query.execute()).filter(({ id }) => !seen.has(id));
    for (const { id } of found) seen.add(id);
    best = [...best, ...found].sort(newestFirst).slice(0, limit);
  }
  return best;
}

function newestFirst(a: Position, b: Position): number {
  if (a.started_at !== b.started_at) return a.started_at < b.started_at ? 1 : -1;
  return a.id < b.id ? 1 : -1;
}

/**
 * Counts the runs of a period, up to one more than `MOST_COUNTED`. Looking into each kind is most
 * of the cost, so the same pass gives what `kindsByNewest` would.
 */
function kindsInPeriod(database: Database, search: Search, after?: Position) {
  // A cross join keeps SQLite to this order of tables.
  const matches = database
    .selectFrom('run_counts')
    .crossJoin('runs')
    .select(['run_counts.flow', 'run_counts.status', 'run_counts.trigger', 'started_at'])
    .where(wantedKinds(search))
    .where(ofCountedKind)
    .where(inPeriod(search))
    .limit(MOST_COUNTED + 1);
  return database
    .selectFrom(matches.as('matches'))
    .select(['flow', 'status', 'trigger'])
    .select(({ fn }) => {
      const newest = fn.max<string | null>('started_at');
      const onPage = after ? newest.filterWhere('started_at', '<=', after.started_at) : newest;
      return [onPage.as('newest'), fn.countAll().as('count')];
    })
    .groupBy(['flow', 'status', 'trigger'])
    .orderBy('newest', (order) => order.desc().nullsLast())
    .execute();
}

function wantedKinds({ flow, statuses, triggers, hiddenFlows }: Search) {
  return ({ eb, and }: ExpressionBuilder<Tables, 'run_counts'>) =>
    and([
      eb('run_counts.count', '>', 0),
      ...(flow === undefined ? [] : [eb('run_counts.flow', '=', flow)]),
      ...(hiddenFlows.length > 0 ? [eb('run_counts.flow', 'not in', hiddenFlows)] : []),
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
