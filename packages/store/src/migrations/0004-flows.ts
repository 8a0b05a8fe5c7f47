export const flows = [
  `create table flows (
     id text primary key, name text not null, revision integer not null, version integer,
     has_changes integer not null, is_active integer not null, is_deleted integer not null,
     tags text not null, file_digest text, updated_at text not null, updated_by text not null,
     draft text not null)`,
  `create table flow_versions (
     flow text not null, version integer not null, published_at text not null,
     published_by text not null, text text not null, primary key (flow, version))`,
];
