import type { CallReply } from '@millrace/kit';
import { inChunks } from '../rows.ts';
import type { Database, RunRow } from '../tables.ts';

/** A run's reply, or why it has none. Only a shared store keeps the reason. */
export type RunAnswer = CallReply | 'none' | 'failed';

export type ReplyState = Pick<RunRow, 'status' | 'reply'>;

/** How far these runs have come with their answers, by id. */
export async function replyStates(
  database: Database,
  runIds: readonly string[],
): Promise<Map<string, ReplyState>> {
  const states = new Map<string, ReplyState>();
  for (const ids of inChunks(runIds)) {
    const query = database.selectFrom('runs').select(['id', 'status', 'reply']);
    for (const row of await query.where('id', 'in', ids).execute()) states.set(row.id, row);
  }
  return states;
}
