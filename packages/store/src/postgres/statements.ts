import type { CompiledQuery, QueryResult } from 'kysely';
import type pg from 'pg';
import { escapeText } from '../stored-text.ts';

/** Each connection keeps the plan of every named statement that it has run. */
const MOST_NAMED = 300;
/** Statements with more are lists of rows or ids, whose many lengths would use the names up. */
const MOST_PARAMETERS_OF_NAMED = 40;
const WRITES = new Set(['INSERT', 'UPDATE', 'DELETE']);

const names = new Map<string, string>();

export function statementOf({ sql, parameters }: CompiledQuery): pg.QueryConfig {
  const values = parameters.map((value) => (typeof value === 'string' ? escapeText(value) : value));
  const mayBeNamed = values.length > 0 && values.length <= MOST_PARAMETERS_OF_NAMED;
  return { text: sql, values, name: mayBeNamed ? nameOf(sql) : undefined };
}

function nameOf(sql: string): string | undefined {
  if (!names.has(sql) && names.size < MOST_NAMED) names.set(sql, `millrace_${names.size}`);
  return names.get(sql);
}

export function resultOf<Row>({ command, rowCount, rows }: pg.QueryResult): QueryResult<Row> {
  return WRITES.has(command) ? { rows, numAffectedRows: BigInt(rowCount ?? 0) } : { rows };
}
