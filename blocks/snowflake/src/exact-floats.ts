/* Snowflake rounds a FLOAT when it writes a result as JSON, but not in the result that it keeps. */
import { FatalError } from '@millrace/kit';
import { orderOf } from './result-order.ts';
import type { ResultSet } from './sql-api.ts';

/** A query for the rows of `result` with every digit of its floats, if it has any. */
export function exactFloatsQuery(sql: string, result: ResultSet): string | undefined {
  const { rowType, numRows } = result.resultSetMetaData;
  const firstFloat = rowType.find(isFloat);
  if (!firstFloat || numRows === 0) return undefined;

  // A scan need not keep the order of the rows.
  const names = rowType.map(({ name }) => name);
  const order = numRows === 1 ? [] : orderOf(sql, names);
  if (!order) {
    throw new FatalError(
      `To read the FLOAT column ${firstFloat.name} exactly, the query's ORDER BY must list only columns of its result, by name or position. Select what it sorts by, and sort by that name.`,
    );
  }
  const cells = rowType.map((column, at) =>
    isFloat(column) ? `TO_VARCHAR($${at + 1}, 'TME')` : `$${at + 1}`,
  );
  const scan = `SELECT ${cells.join(', ')} FROM TABLE(RESULT_SCAN('${result.statementHandle}'))`;
  const keys = order.map(({ position, direction }) => `$${position}${direction}`);
  return keys.length === 0 ? scan : `${scan} ORDER BY ${keys.join(', ')}`;
}

function isFloat({ type }: { type: string }): boolean {
  return type.toLowerCase() === 'real';
}
