/* Snowflake's SQL and the encodings of its results. */
import type { Flavour, MaskedSql } from './warehouse-sql.ts';
import {
  type Result,
  StatementFailure,
  type Typed,
  type WarehouseTables,
} from './warehouse-tables.ts';
import { decimalText, type Kind, nanosecondsOf, type Stored, stored } from './warehouse-values.ts';

const SYNONYMS: [RegExp, string][] = [
  [/^(?:INTEGER|BIGINT|SMALLINT|NUMBER)$/, 'NUMBER(38,0)'],
  [/^(?:DECIMAL|NUMERIC)/, 'NUMBER'],
  [/^(?:DOUBLE PRECISION|FLOAT4)$/, 'FLOAT'],
  [/^(?:TEXT|VARCHAR)$/, 'VARCHAR(16777216)'],
  [/^DATETIME$/, 'TIMESTAMP_NTZ(9)'],
  [/^TIMESTAMPTZ$/, 'TIMESTAMP_TZ(9)'],
];

/** For each type, how it is kept and what a result calls it. */
const TYPES: Readonly<Record<string, [Kind, string]>> = {
  NUMBER: ['decimal', 'fixed'],
  FLOAT: ['float', 'real'],
  VARCHAR: ['text', 'text'],
  BOOLEAN: ['boolean', 'boolean'],
  BINARY: ['bytes', 'binary'],
  DATE: ['date', 'date'],
  TIME: ['time', 'time'],
  TIMESTAMP_NTZ: ['local time', 'timestamp_ntz'],
  TIMESTAMP_LTZ: ['instant', 'timestamp_ltz'],
  TIMESTAMP_TZ: ['instant', 'timestamp_tz'],
  VARIANT: ['json', 'variant'],
  OBJECT: ['json', 'object'],
  ARRAY: ['json', 'array'],
};

const BLOCK = /^DECLARE(.*?)\nBEGIN\n(.*)\nEXCEPTION WHEN OTHER THEN ROLLBACK; RAISE;\nEND;$/s;

function factsOf(type: string): [Kind, string] {
  const facts = TYPES[type.replace(/\(.*/, '')];
  if (!facts) throw new StatementFailure(`Unsupported data type '${type}'`);
  return facts;
}

export const SNOWFLAKE: Flavour = {
  pieces: /(?:--|\/\/).*|\/\*[\s\S]*?\*\/|'((?:[^'\\]|\\[\s\S])*)'|"((?:[^"]|"")*)"/g,
  foldsNames: true,
  typeNamed: (written) =>
    SYNONYMS.reduce((type, [synonym, name]) => type.replace(synonym, name), written.toUpperCase()),
  kindOf: (type) => factsOf(type)[0],
  usualTypes: {
    integer: 'NUMBER(38,0)',
    float: 'FLOAT',
    text: 'VARCHAR',
    bytes: 'BINARY',
    json: 'VARIANT',
  },
  check(statement) {
    if (/^(?:BEGIN|COMMIT|ROLLBACK|USE|PUT|CREATE TEMP)/i.test(statement)) {
      throw new Error('The SQL API does not support this as a statement of its own');
    }
  },
};

export function typed(type: string, text: string | null): Typed {
  return { type, value: text === null ? null : stored(SNOWFLAKE.kindOf(type), text) };
}

export function runOnSnowflake(tables: WarehouseTables, sql: string, bound: Typed[]): Result {
  const masked = tables.mask(sql);
  const [, declarations, script] = BLOCK.exec(masked.text) ?? [];
  if (declarations && script) {
    if (bound.length > 0) throw new StatementFailure('A block takes no bindings');
    // The lines before the script count in an error's place.
    const before = '\n'.repeat(declarations.split('\n').length + 1);
    const named = before + script.replace(/(?<![\w:]):(?=[a-z])/gi, '@');
    return tables.transaction(masked, named, variablesIn(declarations, masked));
  }
  if (/;\s*\S/.test(masked.text)) {
    throw new StatementFailure('Actual statement count did not match the desired count 1.');
  }
  if (masked.text === 'SHOW TERSE OBJECTS IN SCHEMA') {
    const rows = tables.names().map((name) => ['TABLE', name]);
    return textResult(['kind', 'name'], rows);
  }
  const [, table] = /^DESCRIBE TABLE (‹\d+›)$/.exec(masked.text) ?? [];
  if (table) return describe(tables, masked.contentOf(table));

  let count = 0;
  const named = masked.text.replaceAll('?', () => `@p${count++}`);
  if (count !== bound.length) throw new StatementFailure('Bind variable ? not set.');
  return tables.statement(masked, named, new Map(bound.map((each, at) => [`p${at}`, each])));
}

function variablesIn(declarations: string, sql: MaskedSql): Map<string, Typed> {
  const found = declarations.matchAll(/^(\w+) (\S+) DEFAULT X?(\S+);$/gm);
  return new Map(
    [...found].map(([, name = '', type = '', value = '']) => [
      name,
      typed(type, value.startsWith('«') ? sql.contentOf(value) : value),
    ]),
  );
}

function describe(tables: WarehouseTables, table: string): Result {
  const columns = tables.columnsOf(table);
  if (!columns) throw new StatementFailure(`Table '${table}' does not exist or not authorized.`);
  return textResult(
    ['name', 'type', 'kind', 'null?', 'default', 'expression'],
    columns.map(({ name, type, isRequired, defaultValue }) => {
      return [name, type, 'COLUMN', isRequired ? 'N' : 'Y', defaultValue, null];
    }),
  );
}

function textResult(names: string[], rows: Stored[][]): Result {
  return { columns: names.map((name) => ({ name, type: 'VARCHAR' })), rows };
}

export function resultTypeOf(type: string): string {
  return factsOf(type)[1];
}

export function cellOf(value: Stored | undefined, type: string): string | null {
  if (value === null || value === undefined) return null;
  if (Buffer.isBuffer(value)) return value.toString('hex').toUpperCase();
  switch (resultTypeOf(type)) {
    case 'fixed': {
      const scale = Number(/,(\d+)\)/.exec(type)?.[1] ?? 0);
      const [whole, fraction = ''] = decimalText(value).split('.');
      return scale === 0 ? decimalText(value) : `${whole}.${fraction.padEnd(scale, '0')}`;
    }
    case 'real':
      // As JSON, a float loses digits.
      return `${Number(Number(value).toPrecision(10))}`;
    case 'boolean':
      return `${value === 1n}`;
    case 'date':
      return `${nanosecondsOf(value) / 86_400_000_000_000n}`;
    case 'time':
    case 'timestamp_ntz':
    case 'timestamp_ltz':
      return secondsOf(value);
    case 'timestamp_tz':
      return `${secondsOf(value)} 1500`;
    default:
      return `${value}`;
  }
}

function secondsOf(time: Stored): string {
  const [, sign, digits = ''] = /(-?)(\d+)/.exec(`${nanosecondsOf(time)}`) ?? [];
  return sign + digits.padStart(10, '0').replace(/\d{9}$/, '.$&');
}
