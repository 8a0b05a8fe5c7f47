import { MIGRATIONS } from '../migrate.ts';
import { DIGEST_PREFIX, MOST_KEY_BYTES } from '../stored-text.ts';

/** A type that follows a column's name, in a `create table` or an `add column`. */
const COLUMN_TYPE = /(?<=(?:[(,]|add column)\s*\w+\s+)(?:text|integer)\b/g;

/** SQLite compares text byte by byte, and its integers have 64 bits. */
function withSqliteTypes(statement: string): string {
  return statement.replace(COLUMN_TYPE, (type) =>
    type === 'text' ? 'text collate "C"' : 'bigint',
  );
}

/** For a key that users' data decides, and that is looked up but never read: see `storedFormsOf`. */
function shorteningKeys(table: string, column: string): string[] {
  const name = `shorten_${table}_${column}`;
  return [
    `create function ${name}() returns trigger language plpgsql as $$ begin
       new.${column} := '${DIGEST_PREFIX}' || encode(sha256(convert_to(new.${column}, 'UTF8')), 'hex');
       return new;
     end $$`,
    `create trigger ${name} before insert on ${table} for each row
       when (octet_length(new.${column}) > ${MOST_KEY_BYTES}) execute function ${name}()`,
  ];
}

/** What only PostgreSQL needs, by the number of the migration that it follows. */
const ADDITIONS: Readonly<Record<number, readonly string[]>> = {
  1: [
    'create table vault_key (fingerprint text collate "C" not null)',
    'create unique index vault_key_is_one on vault_key ((true))',
    ...shorteningKeys('locks', 'name'),
    ...shorteningKeys('block_state', 'key'),
    ...shorteningKeys('deliveries', 'key'),
    ...shorteningKeys('staged_deliveries', 'key'),
    // A hash index takes a key of any length.
    'drop index rejects_by_source',
    'create index rejects_by_source on rejects using hash (source_key)',
  ],
  6: [
    // A recipient may be too long for an index.
    'drop index notices_waiting',
    "create index notices_waiting on notices (flow, position) where status = 'waiting'",
  ],
  // A restart ends every read of parts anyway, so they need not wait for the disk or fill its log.
  13: ['alter table part_chunks set unlogged', 'alter table parts set unlogged'],
};

export const POSTGRES_MIGRATIONS = MIGRATIONS.map((statements, index) => [
  ...statements.map(withSqliteTypes),
  ...(ADDITIONS[index + 1] ?? []),
]);
