import { randomUUID } from 'node:crypto';
import { call } from './service.mjs';

const HEADERS = {
  'user-agent': 'script/1',
  'x-snowflake-authorization-token-type': 'PROGRAMMATIC_ACCESS_TOKEN',
};
const CONTEXT = {
  database: 'RESEARCH',
  schema: 'PUBLIC',
  warehouse: 'LOADING',
  parameters: { timezone: 'UTC', multi_statement_count: '1' },
};

export function run(statement, values = []) {
  const bindings = Object.fromEntries(
    values.map((value, at) => [
      at + 1,
      { type: typeof value === 'number' ? 'FIXED' : 'TEXT', value: `${value}` },
    ]),
  );
  const body = { statement, bindings, ...CONTEXT };
  return call('POST', `/api/v2/statements?requestId=${randomUUID()}`, body, HEADERS);
}

export function partitionOf({ statementHandle }, number) {
  return call('GET', `/api/v2/statements/${statementHandle}?partition=${number}`, '', HEADERS);
}
