import { type Fields, isFields, keysOf, type Value } from '@millrace/kit';
import { ApiError } from '../api/api-error.ts';

const LIST = new Intl.ListFormat('en-GB');

/** Otherwise whoever manages a connection could learn its secrets, by having them sent elsewhere. */
export function requireGivenAgain(
  hidden: readonly (readonly [string, Value])[],
  given: Fields,
  changes: readonly string[],
): void {
  const missing = hidden
    .filter(([name, value]) => !keysOf(given).includes(name) && !isEmpty(value))
    .map(([name]) => name);
  if (missing.length === 0) return;
  const advice = missing.includes('refreshToken')
    ? ' Or remove "refreshToken", and sign in again once this is saved.'
    : '';
  throw new ApiError(
    400,
    `A change to ${listed(changes)} could send the saved secrets elsewhere, or less safely. Give ${listed(missing)} again.${advice}`,
  );
}

/** It holds no secret, and a form has no way to give it again. */
function isEmpty(value: Value): boolean {
  return value === '' || (isFields(value) && keysOf(value).length === 0);
}

function listed(names: readonly string[]): string {
  return LIST.format(names.map((name) => `"${name}"`));
}
