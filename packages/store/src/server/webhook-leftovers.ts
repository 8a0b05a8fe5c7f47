import type { Database } from '../tables.ts';

/** Drops deleted flows' secrets and refusals, so that a new flow of the same id inherits neither. */
export async function dropWebhookLeftovers(database: Database): Promise<void> {
  await database.transaction().execute(async (transaction) => {
    const deleted = transaction.selectFrom('flows').select('id').where('is_deleted', '=', 1);
    await transaction.deleteFrom('webhook_secrets').where('flow', 'in', deleted).execute();
    await transaction.deleteFrom('webhook_refusals').where('flow', 'in', deleted).execute();
  });
}
