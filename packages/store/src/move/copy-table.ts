import { FatalError, messageOf } from '@millrace/kit';
import type Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import type { Database } from '../tables.ts';

/** A statement is sent once it has this many values, or they take about this much memory. */
const MOST_VALUES = 10_000;
const MOST_BYTES = 4 * 1024 * 1024;

type Row = (string | number | Buffer | null)[];

/** Replaces the rows of a table's twin, and gives the number of rows that both then have. */
export async function copyTable(
  source: Sqlite.Database,
  target: Database,
  table: string,
): Promise<number> {
  const reading = source.prepare<[], Row>(`select * from "${table}"`).raw();
  const columns = sql.join(reading.columns().map(({ name }) => sql.id(name)));
  let read = 0;
  try {
    await sql`delete from ${sql.id(table)}`.execute(target);
    for (const rows of inStatements(reading.iterate())) {
      const values = sql.join(rows.map((row) => sql`(${sql.join(row)})`));
      await sql`insert into ${sql.id(table)} (${columns}) values ${values}`.execute(target);
      read += rows.length;
    }
  } catch (error) {
    throw new FatalError(`The table ${table} could not be copied: ${messageOf(error)}.`);
  }

  const counting = sql<{ count: number }>`select count(*) as count from ${sql.id(table)}`;
  const stored = (await counting.execute(target)).rows[0]?.count;
  if (stored !== read) {
    throw new FatalError(`The table ${table} has ${read} rows, and its copy has ${stored}.`);
  }
  return read;
}

function* inStatements(rows: Iterable<Row>): Iterable<Row[]> {
  let held: Row[] = [];
  let bytes = 0;
  for (const row of rows) {
    held.push(row);
    for (const value of row) bytes += typeof value === 'number' ? 8 : (value?.length ?? 0);
    if (held.length * row.length < MOST_VALUES && bytes < MOST_BYTES) continue;
    yield held;
    held = [];
    bytes = 0;
  }
  if (held.length > 0) yield held;
}
