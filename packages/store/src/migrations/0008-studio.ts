export const studio: readonly string[] = [
  `create table pins (
     flow text not null, node text not null, bytes integer not null, records text not null,
     primary key (flow, node))`,
  'alter table runs add column records double precision',
];
