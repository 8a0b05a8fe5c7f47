const RUN_COLUMNS = [
  'cancel_asked integer not null default 0',
  'losses integer',
  'stalls integer not null default 0',
  'rests_until double precision',
  'rests_behind text',
];

export const workers: readonly string[] = [
  ...RUN_COLUMNS.map((column) => `alter table runs add column ${column}`),
  'create table queue_sweep (id integer primary key, due_at double precision not null)',
];
