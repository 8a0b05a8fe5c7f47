import {
  type Fields,
  GeneratedCode,
  getField,
  type RecordBuilder,
  recordBuilder,
  type Value,
} from '@millrace/values';
import type { Page } from '../../instances.ts';

/**
 * What each CRM's records start with: the id as text, the ISO 8601 time of the last change or of
 * the deletion, and whether it is deleted.
 */
export const COMMON_COLUMNS = ['id', '_changedAt', '_deleted'] as const;

export interface RowColumn {
  name: string;
  /** Its name in the service's rows. */
  key: string;
  read(value: Value | undefined): Value;
}

type LiveRecordBuilder = (row: Fields, id: string, changedAt: Value) => Fields;

/** One batch of a lookup has fewer, and would not repay the generating of code. */
const ROWS_BEFORE_GENERATING = 500;

/** Makes records of a service's rows. */
export function liveRecordBuilder(columns: readonly RowColumn[]): LiveRecordBuilder {
  const build = recordBuilder([...COMMON_COLUMNS, ...columns.map(({ name }) => name)]);
  let generated: LiveRecordBuilder | undefined;
  let rows = 0;
  return (row, id, changedAt) => {
    if (generated) return generated(row, id, changedAt);
    if (++rows === ROWS_BEFORE_GENERATING) generated = generate(columns, build);
    const cells = columns.map(({ key, read }) => read(getField(row, key)));
    return build([id, changedAt, false, ...cells]);
  };
}

/** Each column has code of its own, as a loop is slower. */
function generate(columns: readonly RowColumn[], build: RecordBuilder): LiveRecordBuilder {
  const code = new GeneratedCode();
  const valueAt = (key: string) =>
    key in Object.prototype
      ? `${code.constant(getField)}(row, ${code.key(key)})`
      : `row[${code.key(key)}]`;
  const cells = columns.map(({ key, read }) => `${code.constant(read)}(${valueAt(key)})`);
  return code.compile(
    'row, id, changedAt',
    `return ${code.constant(build)}([id, changedAt, false, ${cells}]);`,
  );
}

export function deletedRecord(id: string, deletedAt: string): Fields {
  return { id, _changedAt: deletedAt, _deleted: true };
}

/** A record's place in a message is its object and id. */
export function pageOf(object: string, records: readonly Fields[], resume?: Value): Page {
  return { records, resume, placeOf: (at) => `${object}, id ${records[at]?.id}` };
}
