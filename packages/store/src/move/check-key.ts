import { StoredWebhookSecrets } from '../server/webhook-secrets.ts';
import type { SqlStore } from '../sql-store.ts';

/**
 * Throws the vault's error unless the key at hand opens one of the store's secrets, if it has any.
 * One is enough: others may date from a key that was lost, and are no worse off after a move.
 */
export async function checkKey(store: SqlStore): Promise<void> {
  const failures: unknown[] = [];
  for (const open of await secretsOf(store)) {
    try {
      await open();
      return;
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}

async function secretsOf(store: SqlStore): Promise<(() => Promise<unknown>)[]> {
  const { database, connections } = store;
  const saved = await connections.list();
  const kept = await database
    .selectFrom('connection_kept')
    .select(['owner', 'owner as name'])
    .where('sealed', 'is not', null)
    .execute();
  const webhooks = await database
    .selectFrom('webhook_secrets')
    .select(['flow', 'trigger_name as trigger'])
    .execute();
  return [
    ...saved.map((connection) => () => connections.get(connection.name)),
    ...kept.map((keeper) => () => connections.kept.read(keeper)),
    ...webhooks.map((webhook) => () => new StoredWebhookSecrets(store).read(webhook)),
  ];
}
