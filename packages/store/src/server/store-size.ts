import { sql } from 'kysely';
import { isSqlite } from '../dialect.ts';
import type { Database } from '../tables.ts';

/** Files do not shrink, but the room that was freed is filled before they grow again. */
export async function bytesInUse(database: Database): Promise<number> {
  if (!isSqlite(database)) {
    const { bytesOfRows } = await import('../postgres/size.ts');
    return bytesOfRows(database);
  }
  const inUse = sql<number>`(
    select (page_count - freelist_count) * page_size
    from pragma_page_count(), pragma_freelist_count(), pragma_page_size())`;
  const { bytes } = await database.selectNoFrom(inUse.as('bytes')).executeTakeFirstOrThrow();
  return bytes;
}
