/* RESULT_SCAN, for a query that names its columns by position. */
import { type Result, StatementFailure } from './warehouse-tables.ts';
import type { Stored } from './warehouse-values.ts';

const SCAN = /^SELECT (.+) FROM TABLE\(RESULT_SCAN\('([\w-]+)'\)\)(?: ORDER BY (.+))?$/;

/** Gives nothing for any other statement. */
export function scanResult(
  sql: string,
  outcomeOf: (handle: string) => Result | StatementFailure | undefined,
): Result | undefined {
  const [, list, handle = '', order = ''] = SCAN.exec(sql) ?? [];
  if (!list) return undefined;
  const earlier = outcomeOf(handle);
  if (!earlier || earlier instanceof StatementFailure) {
    throw new StatementFailure(`Statement ${handle} not found`);
  }

  // Snowflake promises no order, so the fake gives another.
  const rows = earlier.rows.toReversed();
  for (const [, position, descending] of [...order.matchAll(/\$(\d+)( DESC)?/g)].reverse()) {
    const at = Number(position) - 1;
    rows.sort((one, other) => compare(one[at], other[at]) * (descending ? -1 : 1));
  }

  const cells = [...list.matchAll(/TO_VARCHAR\(\$(\d+), 'TME'\)|\$(\d+)/g)].map(
    ([name, asText, plain]) => ({ name, at: Number(asText ?? plain) - 1, isText: !!asText }),
  );
  return {
    columns: cells.map(({ name, at, isText }) => {
      const column = earlier.columns[at];
      if (!column) throw new StatementFailure(`invalid identifier '${name}'`);
      return { name, type: isText ? 'VARCHAR' : column.type };
    }),
    rows: rows.map((row) =>
      cells.map(({ at, isText }) => {
        const value = row[at] ?? null;
        return isText && value !== null ? scientific(Number(value)) : value;
      }),
    ),
  };
}

function scientific(number: number): string {
  return number.toExponential().replace(/e\+?/, 'E').replace('Infinity', 'inf');
}

/** A null is the highest. */
function compare(one: Stored = null, other: Stored = null): number {
  if (one === null || other === null) return Number(one === null) - Number(other === null);
  return Number(one > other) - Number(one < other);
}
