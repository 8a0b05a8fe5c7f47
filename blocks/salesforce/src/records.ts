/* Rows from REST and from Bulk, as the same flat records. */
import {
  type ColumnType,
  DataError,
  type Fields,
  isFields,
  parseNumber,
  textOf,
  type Value,
} from '@millrace/kit';
import { type CrmField, liveRecordBuilder } from '@millrace/kit/connector';
import type { SObject } from './metadata.ts';

export type Row = Fields & { Id: string };

function isRow(value: Value): value is Row {
  return isFields(value) && typeof value.Id === 'string';
}

/** Checked without a schema, which would copy every field of every record. */
export function rowOf(value: Value): Row {
  if (isRow(value)) return value;
  throw new DataError('Salesforce sent a record that has no "Id".');
}

/** What to select. Salesforce refuses a name that comes twice. */
export function namesOf({ stamp }: SObject, fields: readonly CrmField[]): string[] {
  return [...new Set(['Id', ...fields.map(({ name }) => name), ...(stamp ? [stamp] : [])])];
}

export function flattener({ stamp }: SObject, fields: readonly CrmField[]): (row: Row) => Fields {
  const build = liveRecordBuilder(
    fields.map(({ name, type }) => ({ name, key: name, read: (value) => typed(value, type) })),
  );
  return (row) => build(row, row.Id, stamp ? typed(row[stamp], 'datetime') : null);
}

/** Bulk gives every value as text, and null as an empty cell. */
function typed(value: Value | undefined, type: ColumnType): Value {
  if (value === undefined || value === null || value === '') return null;
  if (typeof value !== 'string') return type === 'string' ? textOf(value) : value;
  switch (type) {
    case 'integer':
    case 'number':
      return parseNumber(value) ?? value;
    case 'boolean':
      return value === 'true';
    case 'datetime':
      return isoTime(value);
    default:
      return value;
  }
}

/** REST writes UTC as `+0000`, and Bulk as `Z`. */
export function isoTime(text: string): string {
  return text.endsWith('+0000') ? `${text.slice(0, -5)}Z` : text;
}
