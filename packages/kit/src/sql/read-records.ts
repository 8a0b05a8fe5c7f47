import {
  FatalError,
  type Fields,
  isNumeric,
  type RecordBuilder,
  recordBuilder,
  type Value,
} from '@millrace/values';
import type { Query } from '../database.ts';
import { Binder, rendererOf } from './binder.ts';
import type { Dialect } from './dialect.ts';
import type { ReadingSession, ResultColumn } from './session.ts';
import type { Bindable } from './sql-values.ts';
import { parseQuery } from './statements.ts';

const DAY_MILLISECONDS = 86_400_000;
const EARLIEST_TEXT_TIME = '1900-01-01';
const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?$)?/;
/** Compiling a builder costs more than a query for one row. */
const builders = new WeakMap<Dialect, { names: string; build: RecordBuilder }>();

export async function* readRecords(
  query: Query,
  session: ReadingSession,
  dialect: Dialect,
): AsyncIterable<Fields[]> {
  const binder = new Binder(dialect);
  const render = rendererOf(parseQuery(query.sql, dialect.syntax), query.types, dialect);
  let sql = render(query.values, binder.bind);
  for (const range of [query.range, query.part]) {
    if (range) sql = await narrowed(sql, range, binder, session, dialect);
  }
  let build: RecordBuilder | undefined;
  for await (const { columns, rows } of session.read(sql, binder.values)) {
    build ??= builderFor(columns, dialect);
    if (rows.length > 0) yield rows.map(build);
  }
}

function builderFor(columns: readonly ResultColumn[], dialect: Dialect): RecordBuilder {
  const distinct = distinctNames(columns.map(({ name }) => name));
  const names = JSON.stringify(distinct);
  const latest = builders.get(dialect);
  const build = latest?.names === names ? latest.build : recordBuilder(distinct);
  builders.set(dialect, { names, build });
  return build;
}

/** A second `id` becomes `id_2`, or the next such name that no column has. */
function distinctNames(names: readonly string[]): string[] {
  const taken = new Set(names);
  return names.map((name, position) => {
    if (names.indexOf(name) === position) return name;
    let number = 2;
    while (taken.has(`${name}_${number}`)) number++;
    taken.add(`${name}_${number}`);
    return `${name}_${number}`;
  });
}

/** The query, less rows that are sure to lie outside the range. */
async function narrowed(
  sql: string,
  range: NonNullable<Query['range']>,
  binder: Binder,
  session: ReadingSession,
  dialect: Dialect,
): Promise<string> {
  const { selectFrom = (query, rest) => `SELECT * FROM (${query}) ${rest}` } = dialect;
  const wrapped = (where: string) => selectFrom(sql, `AS millrace_query ${where}`);
  // Also with no bounds, so that a first run meets any trouble that later ones would.
  const all = wrapped('');
  let columns: readonly ResultColumn[] = [];
  for await (const page of session.read(wrapped('WHERE 1 = 0'), binder.values)) {
    ({ columns } = page);
  }
  const cursor = columns.find(({ name }) => name === range.column);
  if (!cursor) {
    if (columns.some(({ name }) => range.column.startsWith(`${name}.`))) return all;
    const names = columns.map(({ name }) => name).join(', ');
    throw new FatalError(`The query has no column "${range.column}" to follow. It has ${names}.`);
  }

  const column = dialect.quote(cursor.sqlName ?? cursor.name);
  const from = boundOf(range.from, -1, cursor, dialect);
  const until = boundOf(range.until, 1, cursor, dialect);
  const tests = [
    ...(from === undefined ? [] : [`${column} >= ${binder.bind(from)}`]),
    ...(until === undefined ? [] : [`${column} <= ${binder.bind(until)}`]),
  ];
  if (tests.length === 0) return all;
  // Text that is blank, or no ISO time, must reach the engine. A range still lets an index serve.
  const isText = typeof from === 'string' && cursor.order !== 'time';
  const isOdd = isText ? ` OR ${column} < ${binder.bind(EARLIEST_TEXT_TIME)}` : '';
  return wrapped(`WHERE ${tests.join(' AND ')} OR ${column} IS NULL${isOdd}`);
}

/** A bound at or beyond `value` in that direction, as the column compares; if there is one. */
function boundOf(
  value: Value | undefined,
  direction: -1 | 1,
  { order }: ResultColumn,
  dialect: Dialect,
): Bindable | undefined {
  if (isNumeric(value)) {
    // As text, 10 is less than 9. An expression of no stated type may be text.
    return order === 'number' || (order === undefined && direction < 0) ? value : undefined;
  }
  const [found, date, clock, zone = 'Z'] = (typeof value === 'string' && TIME.exec(value)) || [];
  if (!date || order === 'number') return undefined;
  if (order === 'time' && found === value) {
    const time = Date.parse(`${date}T${clock ?? '00:00'}${zone}`) + (direction > 0 ? 1000 : 0);
    return dialect.timeText(new Date(time).toISOString().replace('.000', ''));
  }
  // Times kept as text sort by their dates alone, and each may be in any zone.
  const days = direction < 0 ? -2 : 3;
  return new Date(Date.parse(date) + days * DAY_MILLISECONDS).toISOString().slice(0, 10);
}
