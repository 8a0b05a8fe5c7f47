/* What a reply itself says about its records and its next page, to catch settings that miss. */
import { entriesOf, isFields, type Value } from '@millrace/values';
import type { Reply } from '../messages.ts';
import { nextLinkOf } from './link-header.ts';

/** Tested on a path in lower case, without its punctuation. */
export const NAMES_NEXT_PAGE =
  /(?:next(?:page|records)?(?:cursor|token|url|uri|link|href|offset|after)?|hasmore)$/;

/** Every field outside of lists, with its dotted path. */
export function* fieldsIn(value: Value, prefix = ''): Generator<[path: string, value: Value]> {
  if (!isFields(value)) return;
  for (const [key, member] of entriesOf(value)) {
    if (isFields(member)) yield* fieldsIn(member, `${prefix}${key}.`);
    else yield [prefix + key, member];
  }
}

export interface FoundList {
  path: string;
  holdsObjects: boolean;
}

/** The list most likely to be the records: the longest, and one of objects if there is any. */
export function likeliestList(value: Value): FoundList | undefined {
  const lists = [...fieldsIn(value)].flatMap(([path, list]) =>
    Array.isArray(list) && list.length > 0
      ? [{ path, holdsObjects: isFields(list[0]), length: list.length }]
      : [],
  );
  lists.sort((a, b) => Number(b.holdsObjects) - Number(a.holdsObjects) || b.length - a.length);
  return lists[0];
}

/** Where the reply seems to name a next page, worded for a message. */
export function signOfNextPage(reply: Reply): string | undefined {
  if (nextLinkOf(reply) !== undefined) return 'the Link header';
  const signs = [...fieldsIn(reply.body)].filter(
    ([path, value]) =>
      Boolean(value) &&
      !Array.isArray(value) &&
      NAMES_NEXT_PAGE.test(path.toLowerCase().replace(/[^a-z]/g, '')),
  );
  const [path] = signs.find(([, value]) => value !== true) ?? signs[0] ?? [];
  return path && `"${path}"`;
}

/** Whether a body has one of the usual marks of a failure. */
export function reportsFailure(body: Value): boolean {
  if (!isFields(body)) return false;
  const isFilled = (value: Value | undefined) =>
    isFields(value) || Array.isArray(value) ? Object.keys(value).length > 0 : Boolean(value);
  return (
    isFilled(body.error) ||
    isFilled(body.errors) ||
    body.ok === false ||
    body.success === false ||
    (typeof body.status === 'string' && /^(?:error|fail)/i.test(body.status))
  );
}
