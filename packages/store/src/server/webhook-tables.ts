export interface WebhookSecretRow {
  flow: string;
  trigger_name: string;
  sealed: string;
  changed_at: string;
  /** The secret before this one, which still works up to `previous_until`. */
  previous_sealed: string | null;
  previous_until: string | null;
}

export interface WebhookTables {
  webhook_secrets: WebhookSecretRow;
  /** `minute` is the time at which that minute began. */
  webhook_refusals: {
    flow: string;
    minute: string;
    trigger_name: string;
    status: number;
    reason: string;
    count: number;
  };
}
