const RUN_COLUMNS = [
  'version integer',
  'trigger_name text',
  'actor text',
  'request text',
  'record text',
  'reply text',
  'origin_id text',
  'queued_at text',
  'due_at double precision',
  'batch_size integer',
  'batch_bytes integer',
  'tries integer not null default 0',
  'needs_follow_up integer not null default 0',
];

export const queue = [
  ...RUN_COLUMNS.map((column) => `alter table runs add column ${column}`),
  // A webhook's call pays for each index that it enters, so one serves every filter of history.
  'drop index runs_by_flow',
  'create index runs_by_kind on runs (flow, status, trigger, started_at)',
  'create index runs_that_wrote on runs (flow, inputs_key, started_at) where may_have_written = 1',
  "create index runs_queued on runs (flow, queued_at, id) where status = 'queued'",
  "create index runs_gathering on runs (flow, trigger_name) where status = 'queued' and due_at is not null",
  'create index runs_to_follow_up on runs (ended_at, id) where needs_follow_up = 1',
  'create index runs_retried on runs (origin_id) where origin_id is not null',
  `create table run_counts (
     flow text not null, status text not null, trigger text not null, count integer not null,
     primary key (flow, status, trigger))`,
  `insert into run_counts select flow, status, trigger, count(*) from runs
     group by flow, status, trigger`,
  `create table run_stages (
     origin_id text not null, stage text not null, state text not null, committed_at text not null,
     primary key (origin_id, stage))`,
  `create table run_logs (
     run_id text not null, line integer not null, logged_at text not null, stage text not null,
     block text not null, level text not null, message text not null, primary key (run_id, line))`,
  `create table batched_calls (
     run_id text not null, position integer not null, record text not null,
     primary key (run_id, position))`,
  `create table webhook_events (
     flow text not null, trigger_name text not null, event_id text not null, run_id text not null,
     received_at text not null, primary key (flow, trigger_name, event_id))`,
  'create index webhook_events_by_run on webhook_events (run_id)',
  'create index rejects_by_run on rejects (run_id, sequence)',
  'create index rejects_by_job on rejects (flow, inputs_key, status, sequence)',
  'alter table attempts add column was_killed integer not null default 0',
  'update attempts set was_killed = 1 where run_id in (select id from runs where was_killed = 1)',
];
