import type { Column } from '@millrace/kit';
import {
  type Cell,
  columnNamed,
  doubleQuoted,
  ROW_FACTS,
  type Staging,
  spooledRows,
} from '@millrace/kit/sql';
import type { Database } from 'better-sqlite3';
import { cellConverter } from './values.ts';

/** A statement costs more than its row does, so several rows share one. */
const BATCH_VALUES = 200;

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
  const insertOf = (rowCount: number) => {
    const places = Array(rowCount).fill(`(${listed.map(() => '?')})`);
    return database.prepare(`INSERT INTO ${name} (${listed}) VALUES ${places}`);
  };
  const batchRows = Math.ceil(BATCH_VALUES / listed.length);
  const [insertBatch, insertOne] = [insertOf(batchRows), insertOf(1)];

  for await (const rows of spooledRows(load)) {
    for (let first = 0; first < rows.length; ) {
      const isBatch = first + batchRows <= rows.length;
      const batch = rows.slice(first, first + (isBatch ? batchRows : 1));
      (isBatch ? insertBatch : insertOne).run(...valuesOf(batch));
      first += batch.length;
    }
  }

  function valuesOf(rows: readonly Cell[][]): unknown[] {
    const values: unknown[] = [];
    for (const cells of rows) {
      converters.forEach((convert, at) => {
        const cell = cells[at] ?? null;
        values.push(cell === null ? null : convert(cell));
      });
    }
    return values;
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
