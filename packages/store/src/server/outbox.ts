import { sql } from 'kysely';
import type { Database } from '../tables.ts';
import type { NoticeRow } from './schedule-tables.ts';

/** One flow's notices for one recipient, which go out in order. */
export type Lane = Pick<NoticeRow, 'flow' | 'recipient'>;

export type TryOutcome = Pick<NoticeRow, 'status' | 'tries' | 'error' | 'due_at' | 'ended_at'>;

const WAITING = sql.lit('waiting' as const);

export async function addNotice(
  transaction: Database,
  row: Pick<NoticeRow, 'id' | 'flow' | 'recipient' | 'notice' | 'created_at'>,
): Promise<void> {
  const [latest] = await listNotices(transaction, row.flow, { limit: 1 });
  const position = (latest?.position ?? 0) + 1;
  await transaction
    .insertInto('notices')
    .values({ ...row, position, status: 'waiting', tries: 0, due_at: row.created_at })
    .execute();
}

export function waitingLanes(database: Database): Promise<Lane[]> {
  return database
    .selectFrom('notices')
    .select(['flow', 'recipient'])
    .where('status', '=', WAITING)
    .distinct()
    .execute();
}

export function firstWaiting(database: Database, lane: Lane): Promise<NoticeRow | undefined> {
  return database
    .selectFrom('notices')
    .selectAll()
    .where('status', '=', WAITING)
    .where('flow', '=', lane.flow)
    .where('recipient', '=', lane.recipient)
    .orderBy('position')
    .limit(1)
    .executeTakeFirst();
}

/** A server that was taken for dead may come back with a failure, after another has sent it. */
export async function noteTry(database: Database, id: string, outcome: TryOutcome): Promise<void> {
  await database
    .updateTable('notices')
    .set(outcome)
    .where('id', '=', id)
    .where('status', '=', WAITING)
    .execute();
}

/** Newest first. `before` is a position. */
export function listNotices(
  database: Database,
  flow: string,
  { limit, before }: { limit: number; before?: number | undefined },
): Promise<NoticeRow[]> {
  const all = database.selectFrom('notices').selectAll().where('flow', '=', flow);
  const page = before === undefined ? all : all.where('position', '<', before);
  return page.orderBy('position', 'desc').limit(limit).execute();
}

/** Gives how many it removed. */
export async function removeEndedNotices(
  database: Database,
  before: number,
  limit: number,
): Promise<number> {
  const old = database.selectFrom('notices').select('id').where('ended_at', '<', before);
  const { numDeletedRows } = await database
    .deleteFrom('notices')
    .where('id', 'in', old.limit(limit))
    .executeTakeFirstOrThrow();
  return Number(numDeletedRows);
}
