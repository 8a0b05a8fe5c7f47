export const webhooks: readonly string[] = [
  `create table webhook_secrets (
     flow text not null, trigger_name text not null, sealed text not null,
     changed_at text not null, previous_sealed text, previous_until text,
     primary key (flow, trigger_name))`,
  `create table webhook_refusals (
     flow text not null, minute text not null, trigger_name text not null,
     status integer not null, reason text not null, count integer not null,
     primary key (flow, minute, trigger_name, status, reason))`,
  'create index webhook_refusals_by_minute on webhook_refusals (minute)',
];
