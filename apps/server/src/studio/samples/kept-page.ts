import { type Redact, redactValue } from '@millrace/engine';
import {
  type BadRecord,
  DataError,
  type Fields,
  messageOf,
  type Page,
  type Value,
} from '@millrace/kit';

/**
 * A page as the cache holds it. It is data alone, since a function or an error would keep the
 * whole run that made it in memory.
 */
export type KeptPage =
  | { records: readonly Value[]; files: readonly (Fields | undefined)[] }
  | { cause: string; record: Value; place: string; file: Fields | undefined };

/** A later run may not open the connection whose secret a record holds, so it is masked now. */
export function toKeep(page: Page | BadRecord, redact: Redact): KeptPage {
  if ('error' in page) {
    const cause = redact(messageOf(page.error));
    const record = redactValue(page.record, redact);
    return { cause, record, place: redact(page.place), file: page.file };
  }
  const records = page.records.map((record) => redactValue(record, redact));
  return { records, files: records.map((_, offset) => page.fileOf?.(offset)) };
}

export function pageFrom(kept: KeptPage): Page | BadRecord {
  if ('cause' in kept) {
    const { cause, ...rest } = kept;
    return { error: new DataError(cause), ...rest };
  }
  return {
    records: kept.records,
    placeOf: (offset) => `record ${offset + 1}`,
    fileOf: (offset) => kept.files[offset],
  };
}
