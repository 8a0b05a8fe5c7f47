import type { Database } from '../tables.ts';
import type { FlowRow } from './flow-tables.ts';

export type FlowSummaryRow = Omit<FlowRow, 'draft'>;

export type FlowChanges = Partial<Omit<FlowRow, 'id'>>;

/** Also finds one that was deleted. */
export function findFlow(database: Database, id: string): Promise<FlowRow | undefined> {
  return database.selectFrom('flows').selectAll().where('id', '=', id).executeTakeFirst();
}

export function listFlows(database: Database): Promise<FlowSummaryRow[]> {
  return database
    .selectFrom('flows')
    .select(['id', 'name', 'revision', 'version', 'has_changes', 'is_active', 'is_deleted'])
    .select(['tags', 'file_digest', 'updated_at', 'updated_by'])
    .where('is_deleted', '=', 0)
    .orderBy('id')
    .execute();
}

/** Adds a flow, or replaces it. */
export async function putFlow(transaction: Database, row: FlowRow): Promise<void> {
  await transaction
    .insertInto('flows')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
}

export async function changeFlow(
  database: Database,
  id: string,
  changes: FlowChanges,
): Promise<void> {
  await database.updateTable('flows').set(changes).where('id', '=', id).execute();
}
