import type { Column } from '@millrace/kit';
import { columnNamed, doubleQuoted, ROW_FACTS, type Staging, spooledRows } from '@millrace/kit/sql';
import type { Database } from 'better-sqlite3';
import { cellConverter } from './values.ts';

/** By how many of `PROBES` each takes to be different. */
const COLLATIONS = new Map([
  [2, 'RTRIM'],
  [3, 'NOCASE'],
]);
const PROBES = "('a'), ('A'), ('a '), ('A  ')";

/** Puts a load's rows in a temporary table, whose keys compare as those of the real one do. */
export async function stageRows(database: Database, staging: Staging): Promise<void> {
  const { name, like, columns, loaded, load } = staging;
  const { row, cursor, given } = ROW_FACTS;
  const key = load.key.map((field) => columnNamed(field, columns));
  const definitions = columns.map((column) => {
    const collation = key.includes(column) ? collationOf(column, like, database) : 'BINARY';
    return `${doubleQuoted(column.name)} ${typeOf(column)} COLLATE ${collation}`;
  });
  database.exec(
    `CREATE TEMPORARY TABLE ${name} (${row} INTEGER, ${cursor} REAL, ${given} TEXT, ${definitions})`,
  );

  const listed = [row, cursor, given, ...loaded.map((column) => doubleQuoted(column.name))];
  const converters = [Number, Number, String, ...loaded.map(cellConverter)];
  const insert = database.prepare(
    `INSERT INTO ${name} (${listed}) VALUES (${listed.map(() => '?')})`,
  );
  for await (const rows of spooledRows(load)) {
    for (const cells of rows) {
      const values = converters.map((convert, at) => {
        const cell = cells[at] ?? null;
        return cell === null ? null : convert(cell);
      });
      insert.run(...values);
    }
  }
}

/** Outside a strict table, ANY would turn text into numbers. */
function typeOf({ declared }: Column): string {
  return /^(?:ANY)?$/i.test(declared) ? '' : doubleQuoted(declared);
}

/** No pragma gives a column's collation, but a UNION compares by that of its first part. */
function collationOf({ name }: Column, table: string, database: Database): string {
  const probe = `SELECT ${doubleQuoted(name)} FROM ${table} WHERE 0 UNION VALUES ${PROBES}`;
  return COLLATIONS.get(database.prepare(probe).all().length) ?? 'BINARY';
}
