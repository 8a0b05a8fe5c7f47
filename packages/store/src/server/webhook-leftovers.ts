import type { Database } from '../tables.ts';
import { renewStamp } from './stamps.ts';

/** Drops deleted flows' secrets and refusals, so that a new flow of the same id inherits neither. */
export async function dropWebhookLeftovers(transaction: Database): Promise<void> {
  const deleted = transaction.selectFrom('flows').select('id').where('is_deleted', '=', 1);
  await transaction.deleteFrom('webhook_refusals').where('flow', 'in', deleted).execute();
  const { numDeletedRows } = await transaction
    .deleteFrom('webhook_secrets')
    .where('flow', 'in', deleted)
    .executeTakeFirstOrThrow();
  if (numDeletedRows > 0) await renewStamp(transaction, 'webhook secrets');
}
