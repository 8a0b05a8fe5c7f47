import type { Database } from '../tables.ts';
import type { RunLogRow } from './queue-tables.ts';

/** No index serves a filter, so one page looks at no more lines than this. */
const MOST_LINES_SEARCHED = 20_000;

export type LogFilter = { [Column in 'stage' | 'block' | 'level']?: RunLogRow[Column] | undefined };

export interface LogPage {
  lines: Omit<RunLogRow, 'run_id'>[];
  /** The last line that was looked at. */
  reached: number;
  hasMore: boolean;
}

export async function logPage(
  database: Database,
  runId: string,
  filter: LogFilter,
  after: number,
  limit: number,
): Promise<LogPage> {
  const ofRun = database.selectFrom('run_logs').where('run_id', '=', runId);
  const last = await ofRun.select('line').orderBy('line', 'desc').limit(1).executeTakeFirst();
  const lastLine = Math.max(after, last?.line ?? 0);
  const end = Math.min(lastLine, after + MOST_LINES_SEARCHED);
  const lines = await ofRun
    .select(['line', 'logged_at', 'stage', 'block', 'level', 'message'])
    .where('line', '>', after)
    .where('line', '<=', end)
    .where((builder) => builder.and(filter))
    .orderBy('line')
    .limit(limit)
    .execute();
  const reached = lines[limit - 1]?.line ?? end;
  return { lines, reached, hasMore: reached < lastLine };
}
