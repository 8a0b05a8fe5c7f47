import { textOf } from '@millrace/kit';
import type { SqlStore } from '../sql-store.ts';
import { changeTopic } from './stamps.ts';
import type { WebhookSecretRow } from './webhook-tables.ts';

export interface WebhookName {
  flow: string;
  trigger: string;
}

export interface WebhookSecret {
  secret: string;
  previous: { secret: string; until: string } | undefined;
}

export interface SecretChange {
  secret: string;
  changedAt: string;
  /** Until when the secret that it replaces still works. */
  previousUntil?: string | undefined;
}

/** Webhooks' secrets, sealed. They belong to a trigger's name, so they outlast a flow's versions. */
export class StoredWebhookSecrets {
  constructor(private readonly store: Pick<SqlStore, 'database' | 'vault'>) {}

  async read(name: WebhookName): Promise<WebhookSecret | undefined> {
    const row = await this.store.database
      .selectFrom('webhook_secrets')
      .selectAll()
      .where('flow', '=', name.flow)
      .where('trigger_name', '=', name.trigger)
      .executeTakeFirst();
    if (!row) return undefined;
    const open = (sealed: string) =>
      textOf(this.store.vault.open(labelOf(name), sealed, 'renew the secret'));
    const { previous_sealed: previous, previous_until: until } = row;
    return {
      secret: open(row.sealed),
      previous: previous && until ? { secret: open(previous), until } : undefined,
    };
  }

  /** Opens no secret, so it works without the key. */
  timesOf(flow: string) {
    return this.store.database
      .selectFrom('webhook_secrets')
      .select(['trigger_name as trigger', 'changed_at as changedAt'])
      .select('previous_until as previousUntil')
      .where('flow', '=', flow)
      .execute();
  }

  /** Leaves a secret that is already there. */
  async add(name: WebhookName, change: SecretChange): Promise<void> {
    const row = this.#rowOf(name, change);
    await changeTopic(this.store.database, 'webhook secrets', (transaction) =>
      transaction
        .insertInto('webhook_secrets')
        .values(row)
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    );
  }

  async replace(name: WebhookName, change: SecretChange): Promise<void> {
    const row = this.#rowOf(name, change);
    const { previousUntil } = change;
    await changeTopic(this.store.database, 'webhook secrets', (transaction) =>
      transaction
        .insertInto('webhook_secrets')
        .values(row)
        .onConflict((conflict) =>
          conflict.columns(['flow', 'trigger_name']).doUpdateSet((builder) => ({
            sealed: row.sealed,
            changed_at: row.changed_at,
            previous_sealed: previousUntil ? builder.ref('webhook_secrets.sealed') : null,
            previous_until: previousUntil ?? null,
          })),
        )
        .execute(),
    );
  }

  #rowOf(name: WebhookName, { secret, changedAt }: SecretChange): WebhookSecretRow {
    return {
      flow: name.flow,
      trigger_name: name.trigger,
      sealed: this.store.vault.seal(labelOf(name), secret),
      changed_at: changedAt,
      previous_sealed: null,
      previous_until: null,
    };
  }
}

/** Part of what is sealed: a change to its wording makes every stored secret unreadable. */
function labelOf({ flow, trigger }: WebhookName): string {
  return `the secret of the webhook "${flow}/${trigger}"`;
}
