import { sql } from 'kysely';
import type { Database } from '../tables.ts';

/** The file never shrinks, but pages that were freed are filled before it grows again. */
export async function bytesInUse(database: Database): Promise<number> {
  const inUse = sql<number>`(
    select (page_count - freelist_count) * page_size
    from pragma_page_count(), pragma_freelist_count(), pragma_page_size())`;
  const { bytes } = await database.selectNoFrom(inUse.as('bytes')).executeTakeFirstOrThrow();
  return bytes;
}
