/* What in a list's records tells them apart, and tells when each last changed. */
import { type CursorKind, positionOf } from '@millrace/engine';
import { DataError, fieldReader, keyOf, textOf, type Value } from '@millrace/kit';
import { fieldsIn } from '@millrace/kit/http';
import { lastStepOf, plain } from './query.ts';

/** The surest first. Salesforce moves `SystemModstamp` for changes that no person made, too. */
const NAMES_CHANGE = [/^systemmodstamp$/, /update/, /modif/, /changed|edited/];
/** A time in any other object, such as `owner`, tells of that object. */
const OWN_PARTS = /^(?:(?:properties|attributes|fields|node|meta|metadata|sys)\.)*[^.]+$/;
const USUAL_KEYS = ['id', 'Id', 'ID', '_id', 'uuid', 'gid', 'node.id'];

export interface ChangeField {
  path: string;
  kind: CursorKind;
}

export function changeFieldOf(records: readonly Value[]): ChangeField | undefined {
  const depthOf = (path: string) => path.split('.').length;
  const paths = [...fieldsIn(records[0] ?? null)]
    .map(([path]) => path)
    .filter((path) => OWN_PARTS.test(path))
    .sort((a, b) => depthOf(a) - depthOf(b));
  return NAMES_CHANGE.flatMap((names) =>
    paths.filter((path) => names.test(plain(lastStepOf(path)))),
  )
    .map((path) => ({ path, kind: kindOfTime(fieldReader(path)(records[0])) }))
    .find(({ path, kind }) =>
      records.every((record) => timeOf(fieldReader(path)(record), kind) !== undefined),
    );
}

function kindOfTime(value: Value | undefined): CursorKind {
  if (/^\d{10}(?:\.\d+)?$/.test(textOf(value))) return 'unixSeconds';
  return /^\d{13}$/.test(textOf(value)) ? 'unixMillis' : 'time';
}

/** In milliseconds, if a sync would read the value as a time of this kind. */
export function timeOf(value: Value | undefined, kind: CursorKind): number | undefined {
  try {
    return positionOf(value ?? null, kind);
  } catch (error) {
    if (error instanceof DataError) return undefined;
    throw error;
  }
}

export function keyPathOf(record: Value | undefined): string | undefined {
  return USUAL_KEYS.find((path) => keyOf(fieldReader(path)(record)) !== undefined);
}

export function identityOf(record: Value): string {
  const path = keyPathOf(record);
  return textOf(path === undefined ? record : fieldReader(path)(record));
}
