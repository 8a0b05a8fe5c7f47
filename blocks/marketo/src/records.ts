/* Rows of a reply or of an export's file, as the same flat records. */
import { type Converter, loadConverters } from '@millrace/formats';
import {
  type ColumnType,
  DataError,
  DEFAULT_LIMITS,
  type Fields,
  parseNumber,
  readInstant,
  textOf,
  type Value,
} from '@millrace/kit';
import { liveRecordBuilder, type Selection } from '@millrace/kit/connector';
import { apiName } from './fields.ts';

/** Where an object's rows have the record's id, and its time of change. */
export interface Landmarks {
  id: string;
  changedAt: string;
}

export interface Flattener {
  /** What to ask Marketo for. */
  names: string[];
  /** `changedAt` is a change that the row's own time may not show. */
  flatten(row: Fields, changedAt?: number): Fields;
}

const WHOLE_SECOND_IN_UTC = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/;

export async function flattener({ fields }: Selection, landmarks: Landmarks): Promise<Flattener> {
  const types = new Map(fields.map(({ name, type }) => [name, type]));
  const converters = await loadConverters({ types, decimal: '.', limits: DEFAULT_LIMITS });
  const columns = fields.map(({ name, type }) => ({
    name,
    key: apiName(name),
    read: valueReader(type, converters.get(name)),
  }));
  const build = liveRecordBuilder(columns);
  return {
    names: [...new Set([landmarks.id, landmarks.changedAt, ...columns.map(({ key }) => key)])],
    flatten(row, changedAt) {
      const id = textOf(row[landmarks.id]);
      if (id === '') throw new DataError(`Marketo sent a record that has no "${landmarks.id}".`);
      return build(row, id, timeOfChange(row[landmarks.changedAt], changedAt));
    },
  };
}

/** A value that does not fit its type, such as 2.5 in an integer field, is kept. */
function valueReader(type: ColumnType, convert: Converter = (value) => value) {
  return (value: Value | undefined): Value => {
    // An export cannot tell the text `null` from no value, so a reply is read in the same way.
    if (value === undefined || value === null || value === '' || value === 'null') return null;
    if (isAsItShouldBe(value, type)) return value;
    try {
      return convert(type === 'datetime' ? withOneZone(textOf(value)) : value);
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      return type === 'integer' ? (parseNumber(textOf(value)) ?? value) : value;
    }
  };
}

/** Most values are, and a converter costs several times as much as this. */
function isAsItShouldBe(value: Value, type: ColumnType): boolean {
  if (typeof value === 'number') return type === 'integer' && Number.isSafeInteger(value);
  if (typeof value !== 'string') return type === 'boolean' && typeof value === 'boolean';
  return type === 'string' || (type === 'datetime' && WHOLE_SECOND_IN_UTC.test(value));
}

/** The API for assets ends its times with `Z+0000`. */
function withOneZone(time: string): string {
  return time.endsWith('Z+0000') ? time.slice(0, -'+0000'.length) : time;
}

export function millisecondsOf(time: Value | undefined): number | undefined {
  const text = textOf(time);
  if (WHOLE_SECOND_IN_UTC.test(text)) return Date.parse(text);
  return readInstant(withOneZone(text))?.milliseconds;
}

function timeOfChange(own: Value | undefined, other: number | undefined): string | null {
  // This spares an export most of the cost of a row.
  if (other === undefined && typeof own === 'string' && WHOLE_SECOND_IN_UTC.test(own)) {
    return `${own.slice(0, -1)}.000Z`;
  }
  const times = [millisecondsOf(own), other].filter((time) => time !== undefined);
  return times.length === 0 ? null : new Date(Math.max(...times)).toISOString();
}
