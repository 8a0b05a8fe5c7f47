export const servers: readonly string[] = [
  'create table stamps (topic text primary key, stamp text not null)',
  'create table chores (name text primary key, holder text not null, turn text not null)',
  `create table memos (
     kind text not null, key text not null, size integer not null,
     expires_at double precision not null, value text not null, primary key (kind, key))`,
  `create table allowances (
     key text primary key, used integer not null, renewed_at double precision not null)`,
  'create index allowances_by_time on allowances (renewed_at)',
  'alter table batched_calls add column call_id text',
  'create index batched_calls_by_call on batched_calls (call_id) where call_id is not null',
];
