import { sql } from 'kysely';
import { STORE_SCHEMA } from '../shared-database.ts';
import type { Database } from '../tables.ts';

const PAGES_SAMPLED = 1000;
/** A row's header, and its entry in the page. */
const BYTES_AROUND_ROW = 28;
const BYTES_OF_EMPTY_TABLE = 8192;

interface Table {
  name: string;
  columns: string;
  pages: number;
}

/**
 * The bytes of the store's rows, from a sample of each large table. The sizes of PostgreSQL's files
 * do not fall as rows are removed, so pruning to fit those would never stop.
 */
export async function bytesOfRows(database: Database): Promise<number> {
  const tables = sql<Table>`(
    select relname::text as name, string_agg(attname::text, ',') as columns,
      pg_relation_size(pg_class.oid) / current_setting('block_size')::integer as pages
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = ${sql.lit(STORE_SCHEMA)}::regnamespace and relkind = 'r'
      and attnum > 0 and not attisdropped
    group by pg_class.oid, relname)`;
  const found = await database.selectFrom(tables.as('tables')).selectAll().execute();
  const total = sql<number>`${sql.join(found.map(bytesOf), sql` + `)}`;
  return Math.round((await database.selectNoFrom(total.as('all')).executeTakeFirstOrThrow()).all);
}

function bytesOf({ name, columns, pages }: Table) {
  const share = Math.min(1, PAGES_SAMPLED / pages);
  // Before compression, as on SQLite. PostgreSQL knows a text's length without fetching it.
  const sizes = columns.split(',').map((id) => sql`coalesce(octet_length(${sql.id(id)}::text), 0)`);
  const rowSize = sql.join([sql.lit(BYTES_AROUND_ROW), ...sizes], sql` + `);
  return sql`(
    select ${sql.lit(BYTES_OF_EMPTY_TABLE)} + coalesce(sum(${rowSize}), 0) / ${sql.lit(share)}
    from ${sql.id(name)} tablesample system (${sql.lit(100 * share)}) repeatable (0))`;
}
