export const carriedFiles: readonly string[] = [
  'alter table attempts add column machine text',
  'alter table attempts add column folder text',
  'alter table attempts add column carried_for text',
  `create table carried_chunks (
     attempt_id text not null, position integer not null, name text not null,
     content text not null, primary key (attempt_id, position))`,
];
