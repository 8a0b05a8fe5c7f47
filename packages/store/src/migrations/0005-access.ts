export const access: readonly string[] = [
  `create table users (
     id text primary key, username text not null unique, role text not null, password_hash text,
     is_owner integer not null, is_disabled integer not null, created_at text not null)`,
  'create unique index users_one_owner on users (is_owner) where is_owner = 1',
  `create table sessions (
     hash text primary key, user_id text not null, expires_at text not null)`,
  'create index sessions_by_user on sessions (user_id, expires_at)',
  `create table password_links (
     user_id text primary key, hash text not null unique, issuer_id text,
     expires_at text not null)`,
  `create table api_tokens (
     id text primary key, hash text not null unique, user_id text not null, name text not null,
     role text not null, created_at text not null, expires_at text)`,
  'create index api_tokens_by_user on api_tokens (user_id)',
  `create table grants (
     kind text not null, name text not null, holder_kind text not null, holder text not null,
     level text not null, primary key (kind, name, holder_kind, holder))`,
  'create table connection_creators (name text primary key, user_id text not null)',
  `create table audit_log (
     id text primary key, logged_at text not null, actor text not null, action text not null,
     path text not null, details text not null, address text not null)`,
  'create index audit_log_by_actor on audit_log (actor, id)',
  'create index audit_log_by_action on audit_log (action, id)',
];
