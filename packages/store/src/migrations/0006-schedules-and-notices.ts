export const schedulesAndNotices: readonly string[] = [
  `create table schedules (
     flow text not null, name text not null, timing text not null, is_on integer not null,
     handled_until double precision not null, last_tick double precision, last_run_id text,
     primary key (flow, name))`,
  `create table flow_health (
     flow text primary key, is_failing integer not null, no_success_since double precision,
     is_silence_told integer not null)`,
  `create table notices (
     id text primary key, flow text not null, position integer not null, recipient text not null,
     notice text not null, status text not null, tries integer not null, error text,
     created_at double precision not null, due_at double precision, ended_at double precision)`,
  'create unique index notices_by_flow on notices (flow, position)',
  "create index notices_waiting on notices (flow, recipient, position) where status = 'waiting'",
  'create index notices_ended on notices (ended_at) where ended_at is not null',
];
