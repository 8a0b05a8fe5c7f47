import type { Value } from '@millrace/kit';
import { isBlank } from '@millrace/kit';

export function isBlankOrEmptyList(value: Value | undefined): boolean {
  return Array.isArray(value) ? value.length === 0 : isBlank(value);
}

/** Ends a sentence about a blank field, and tells an absent column from an empty cell. */
export function lackOf(value: Value | undefined): string {
  return value === undefined ? 'the record has no such field' : 'it is empty';
}
