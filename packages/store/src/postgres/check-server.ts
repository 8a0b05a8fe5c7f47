import { FatalError } from '@millrace/kit';
import type pg from 'pg';

/** The first with `idle_session_timeout`. BullMQ needs 13. */
const OLDEST_VERSION = 14;

export interface ServerFacts {
  version: number;
  encoding: string;
  readOnly: string;
}

export async function factsOf(client: pg.Client): Promise<ServerFacts[]> {
  const { rows } = await client.query<ServerFacts>(`
    select current_setting('server_version_num')::integer / 10000 as version,
      current_setting('server_encoding') as encoding,
      current_setting('transaction_read_only') as "readOnly"`);
  return rows;
}

export function checkServer({ version, encoding, readOnly }: ServerFacts): void {
  if (version < OLDEST_VERSION) {
    throw new FatalError(
      `It is PostgreSQL ${version}, and Millrace needs ${OLDEST_VERSION} or later.`,
    );
  }
  if (encoding !== 'UTF8') {
    throw new FatalError(
      `Its encoding is ${encoding}. Make a database with "create database millrace encoding 'UTF8' template template0".`,
    );
  }
  if (readOnly === 'on') throw new FatalError('It is read-only. Name the primary server.');
}
