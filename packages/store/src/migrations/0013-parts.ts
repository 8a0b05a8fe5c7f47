export const parts: readonly string[] = [
  `create table parts (
     id text primary key, run_id text not null, holder text not null, request text not null,
     try integer not null, excused integer not null, chunks integer, failure text)`,
  'create index parts_by_run on parts (run_id)',
  `create table part_chunks (
     part_id text not null references parts (id) on delete cascade,
     try integer not null, number integer not null, data text not null,
     primary key (part_id, try, number))`,
];
