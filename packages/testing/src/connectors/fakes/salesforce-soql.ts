/* The part of SOQL that the fake knows. It refuses the rest. */
import {
  type FieldDefinition,
  NUMBER_TYPES,
  refusal,
  type SalesforceTable,
  type Stored,
} from './salesforce-table.ts';

const SELECT = /^SELECT (.+?) FROM (\w+)(?: WHERE (.+?))?( ORDER BY Id)?(?: LIMIT (\d+))?$/;
const TOKEN = /'(?:[^'\\]|\\[nrtbf'"\\%_])*'|!=|[<>]=?|[\w.:-]+|\S/g;
const UNESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const BARE_FORMS: Record<string, RegExp> = {
  boolean: /^(?:true|false)$/,
  date: /^\d{4}-\d\d-\d\d$/,
  datetime: /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{3})?Z$/,
  ...Object.fromEntries(NUMBER_TYPES.map((type) => [type, /^-?\d+(?:\.\d+)?$/])),
};

type Test = (row: Stored) => boolean;
type Comparable = string | number | undefined;

export interface Selected {
  table: SalesforceTable;
  /** None for `COUNT()`. */
  fields: FieldDefinition[];
  rows: Stored[];
}

export function select(
  soql: string,
  tableOf: (name: string) => SalesforceTable,
  seesAll: boolean,
): Selected {
  const [, list, object = '', where, order, limit] = SELECT.exec(soql) ?? [];
  if (list === undefined) throw malformed(soql);
  const table = tableOf(object);
  const fields = list === 'COUNT()' ? [] : list.split(',').map((name) => table.field(name.trim()));
  if (new Set(fields).size < fields.length)
    throw refusal('INVALID_FIELD', 'duplicate field selected');

  const matches = where === undefined ? () => true : new Condition(table, where).whole();
  const isSeen = (row: Stored) =>
    seesAll || (row.IsDeleted !== 'true' && row.IsArchived !== 'true');
  const rows = candidatesFor(table, where).filter((row) => isSeen(row) && matches(row));
  // Without an order, nothing may rely on one.
  if (order) rows.sort((one, other) => (one.Id < other.Id ? -1 : 1));
  else rows.reverse();
  return { table, fields, rows: limit ? rows.slice(0, Number(limit)) : rows };
}

/** Searching every row for a list of whole ids would slow the benchmark. */
function candidatesFor({ rows }: SalesforceTable, where = ''): Stored[] {
  const isByIds = /^\(?Id IN \((?:'\w{18}',?)+\)\)?$/.test(where);
  const found = [...new Set(isByIds ? where.match(/\w{18}/g) : [])].map((id) => rows.get(id));
  return isByIds && found.every((row) => row !== undefined) ? found : [...rows.values()];
}

function malformed(token: string | undefined) {
  return refusal('MALFORMED_QUERY', `\nERROR at Row:1\nunexpected token: ${token}`);
}

class Condition {
  readonly #tokens: string[];

  constructor(
    private readonly table: SalesforceTable,
    text: string,
  ) {
    this.#tokens = text.match(TOKEN) ?? [];
  }

  whole(): Test {
    const test = this.#group();
    if (this.#tokens.length > 0) throw malformed(this.#tokens[0]);
    return test;
  }

  #takes(token: string): boolean {
    return this.#tokens[0] === token && this.#tokens.shift() !== undefined;
  }

  #expect(token: string): void {
    if (!this.#takes(token)) throw malformed(this.#tokens[0]);
  }

  /** AND and OR cannot be mixed without brackets. */
  #group(): Test {
    const tests = [this.#term()];
    const joint = this.#tokens[0] === 'OR' ? 'OR' : 'AND';
    while (this.#takes(joint)) tests.push(this.#term());
    return (row) =>
      joint === 'OR' ? tests.some((test) => test(row)) : tests.every((test) => test(row));
  }

  #term(): Test {
    if (this.#takes('(')) {
      const test = this.#group();
      this.#expect(')');
      return test;
    }
    const field = this.table.field(this.#tokens.shift() ?? '');
    if (field.type === 'textarea') {
      throw refusal('INVALID_FIELD', `field '${field.name}' can not be filtered in a query call`);
    }
    const heldBy = (row: Stored) => comparable(row[field.name], field);
    if (this.#takes('LIKE')) {
      const pattern = likePattern(this.#tokens.shift() ?? '');
      return (row) => pattern.test(row[field.name] ?? '');
    }
    if (this.#takes('IN')) {
      this.#expect('(');
      const wanted = new Set([this.#literal(field)]);
      while (this.#takes(',')) wanted.add(this.#literal(field));
      this.#expect(')');
      return (row) => wanted.has(heldBy(row));
    }
    const operator = this.#tokens.shift() ?? '';
    if (!/^(?:!?=|[<>]=?)$/.test(operator)) throw malformed(operator);
    const wanted = this.#literal(field);
    return (row) => holds(heldBy(row), operator, wanted);
  }

  #literal(field: FieldDefinition): Comparable {
    const token = this.#tokens.shift() ?? '';
    if (token === 'null') return undefined;
    const bareForm = BARE_FORMS[field.type];
    if (!(bareForm ?? /^'.*'$/).test(token)) {
      throw refusal(
        'INVALID_FIELD',
        `value of filter criterion for field '${field.name}' must be of type ${field.type}`,
      );
    }
    if (bareForm) return comparable(token, field);
    const text = token.slice(1, -1).replace(/\\(.)/g, (_escape, sign) => UNESCAPED[sign] ?? sign);
    if (field.type === 'id' && !/^\w{15}(?:\w{3})?$/.test(text)) {
      throw refusal('INVALID_QUERY_FILTER_OPERATOR', `invalid ID field: ${text}`);
    }
    return comparable(text, field);
  }
}

export function comparable(text: string | undefined, { type }: FieldDefinition): Comparable {
  if (text === undefined) return undefined;
  if (type === 'id') return text.slice(0, 15);
  if (type === 'datetime') return Date.parse(text);
  return NUMBER_TYPES.includes(type) ? Number(text) : text.toLowerCase();
}

function holds(held: Comparable, operator: string, wanted: Comparable): boolean {
  if (operator === '!=') return held !== wanted;
  if (held === wanted) return operator.includes('=');
  if (held === undefined || wanted === undefined) return false;
  return operator.includes(held < wanted ? '<' : '>');
}

function likePattern(token: string): RegExp {
  const source = token.slice(1, -1).replace(/\\?./g, (piece) => {
    if (piece === '%') return '.*';
    return piece === '_' ? '.' : piece.slice(-1).replace(/\W/, '\\$&');
  });
  return new RegExp(`^${source}$`, 'is');
}
