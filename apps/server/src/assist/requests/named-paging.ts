/* Guesses at paging in which each reply names the next page. */
import {
  type Fields,
  fieldReader,
  getField,
  isFields,
  isNumeric,
  keysOf,
  textOf,
  type Value,
} from '@millrace/kit';
import { fieldsIn, graphqlDocumentOf, NAMES_NEXT_PAGE, nextLinkOf } from '@millrace/kit/http';
import type { FirstPage, Guess } from './guess.ts';
import { lastStepOf, plain, queryOf } from './query.ts';

const IS_ADDRESS = /^(?:https?:\/\/|\/[^?]*[?/-]|\?)/;
const NAMES_ADDRESS = /(?:url|uri|link|href)$|linksnext$/;
const NAMES_CURSOR =
  /^(?:(?:end)?cursor|after|continuation(?:token)?|(?:page|pagination)token|bookmark|marker)$/;
const NAMES_MORE = /^(?:hasmore|hasnext(?:page)?|more(?:records)?)$/;
const LOOKS_BACK = /prev|before/;
const CURSOR_HEADER =
  /^(?:x-)?(?:ms-)?(next-(?:page|cursor|(?:page-)?token)|continuation(?:-token)?)$/;
/** A path that a formula reads as it stands. */
const BARE_PATH = /^[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*$/;

const CURSOR_PARAMETERS = ['after', 'cursor', 'start_cursor', 'page_token', 'pageToken'];
const TOKEN_PARAMETERS = ['page_token', 'pageToken', 'pagination_token', 'token', 'cursor'];
const LAST_ID_PARAMETERS = ['starting_after', 'after', 'after_id'];

type Sign = [path: string, value: Value];

/** The likeliest first. A guess without a `second` rests on a field that is empty on this page. */
export function namedGuesses(page: FirstPage): Guess[] {
  if (nextLinkOf(page.reply) !== undefined) return [{ paging: { type: 'link' }, isStated: true }];

  const { body } = page.reply;
  const fields = [...fieldsIn(body)].filter(([path, value]) => fieldReader(path)(body) === value);
  const signs = fields.filter(namesNextPage).sort((a, b) => filling(b) - filling(a));
  const address = signs.find((sign) => holdsAddress(sign, body));
  const cursor = signs.find((sign) => !holdsAddress(sign, body));
  const more = fields.find(saysIfMore);
  const ending: Fields = more ? { hasMore: more[0] } : {};

  const byAddress: Guess[] = address
    ? [{ paging: { type: 'url', next: address[0] }, isStated: true }]
    : [];
  if (address && filling(address)) {
    const shown = cursor && parameterHolding(textOf(address[1]), cursor[1]);
    return [...(cursor && shown ? cursorGuesses(cursor, [shown], ending) : []), ...byAddress];
  }
  if (cursor) return cursorGuesses(cursor, parametersFor(cursor[0], page.settings), ending);
  if (address) return byAddress;
  return [...headerGuesses(page), ...(more ? lastRecordGuesses(page, more) : [])];
}

function namesNextPage([path, value]: Sign): boolean {
  const mayBeCursor = value === null || typeof value === 'string' || isNumeric(value);
  if (!mayBeCursor || LOOKS_BACK.test(plain(path))) return false;
  const name = plain(lastStepOf(path));
  // Airtable's `offset` is a token, and most others' a count.
  const isTokenOffset = name === 'offset' && /\D/.test(textOf(value));
  return isTokenOffset || NAMES_CURSOR.test(name) || NAMES_NEXT_PAGE.test(plain(path));
}

function filling([, value]: Sign): number {
  return Number(textOf(value) !== '');
}

function holdsAddress(sign: Sign, body: Value): boolean {
  const [path, value] = sign;
  if (filling(sign)) return IS_ADDRESS.test(textOf(value));
  const isLikeDjango = path === 'next' && isFields(body) && 'previous' in body;
  return isLikeDjango || NAMES_ADDRESS.test(plain(path));
}

function saysIfMore([path, value]: Sign): boolean {
  return (
    typeof value === 'boolean' && BARE_PATH.test(path) && NAMES_MORE.test(plain(lastStepOf(path)))
  );
}

function parameterHolding(address: string, cursor: Value): string | undefined {
  const parameters = [...new URLSearchParams(address.slice(address.indexOf('?') + 1))];
  return parameters.find(([, value]) => value !== '' && value === textOf(cursor))?.[0];
}

function cursorGuesses(sign: Sign, parameters: readonly string[], ending: Fields): Guess[] {
  const [next, value] = sign;
  return parameters.map((param) => ({
    paging: { type: 'cursor', next, param, ...ending },
    second: filling(sign) ? value : undefined,
  }));
}

/** Names for the parameter that takes the cursor in this field. */
function parametersFor(path: string, settings: Fields): string[] {
  const variables = graphqlDocumentOf(settings.body)?.match(/(?<=\bafter\s*:\s*\$)\w+/g);
  if (variables) return variables;

  const name = lastStepOf(path);
  const bare = name.replace(/^(?:next|end)[_-]?(.?)/i, (_, first: string) => first.toLowerCase());
  const own = bare === 'token' ? [name] : [bare];
  const usual = /token/i.test(name) ? TOKEN_PARAMETERS : CURSOR_PARAMETERS;
  const names = [...new Set([...own, ...usual, name])].filter(Boolean);
  const written = [queryOf(settings), settings.body].filter(isFields).flatMap(keysOf);
  return names.sort((a, b) => Number(written.includes(b)) - Number(written.includes(a)));
}

function headerGuesses({ reply, settings }: FirstPage): Guess[] {
  return Object.entries(reply.headers).flatMap(([header, value]) => {
    const name = CURSOR_HEADER.exec(header)?.[1]?.replaceAll('-', '_');
    return (name ? parametersFor(name, settings) : []).map((param) => ({
      paging: { type: 'cursor', header, param },
      second: value || undefined,
    }));
  });
}

/** Stripe's way: the reply says only that there is more, and the last id is the cursor. */
function lastRecordGuesses({ records }: FirstPage, [hasMore]: Sign): Guess[] {
  const last = records.at(-1);
  const second = isFields(last) ? getField(last, 'id') : undefined;
  if (second === undefined) return [];
  return LAST_ID_PARAMETERS.map((param) => ({
    paging: { type: 'cursor', lastRecord: 'id', param, hasMore },
    second,
  }));
}
