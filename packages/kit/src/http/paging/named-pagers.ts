/* Paging in which each reply names the next page: by a cursor, or by its address. */
import { isFields, kindOf, textOf, type Value } from '@millrace/values';
import type { HttpClient } from '../client.ts';
import { replyError } from '../errors.ts';
import { asGet, followNextLink, resolveLink } from '../links.ts';
import { asItCame, type HttpRequest } from '../messages.ts';
import { withParameters } from '../query.ts';
import { signOfNextPage } from './clues.ts';
import { withEchoes, withoutEchoes } from './link-bookmark.ts';
import { nextLinkOf } from './link-header.ts';
import type { End, Pager, ReadPage } from './pager.ts';
import { pagingParameter } from './parameter.ts';
import { RepeatDetector } from './repeat-detector.ts';
import type { CursorPaging, LinkPaging } from './settings.ts';

export function cursorPager(
  request: HttpRequest,
  paging: CursorPaging,
  first: Value | undefined,
): Pager {
  const parameter = pagingParameter(request, paging);
  const cursors = new RepeatDetector();
  const startingCursor = first ?? parameter.written;
  if (startingCursor !== undefined) cursors.isRepeat(textOf(startingCursor));

  return {
    first,
    requestAt: parameter.set,
    after(page) {
      const { found, where } = findCursor(paging, page);
      if (namesNothing(found)) return endWithoutNext(page, found, where);
      if (isFields(found)) checkIsNotWrapping(page, where);
      if (!cursors.isRepeat(textOf(found))) return { next: found };
      throw replyError(
        page.reply,
        `It gives a cursor that was used before, so paging would never end. Check that the API takes it as "${paging.param}"; if it marks its last page another way, set "paging.hasMore".`,
      );
    },
  };
}

function findCursor({ next, header = '', lastRecord }: CursorPaging, { reply, records }: ReadPage) {
  if (next) return { found: next.read(asItCame(reply).body), where: `"${next.path}"` };
  if (!lastRecord) {
    return {
      found: asItCame(reply).headers[header.toLowerCase()],
      where: `the header "${header}"`,
    };
  }
  const where = `"${lastRecord.path}" of the last record`;
  if (records.length === 0) return { found: null, where };
  const found = lastRecord.read(records.at(-1));
  if (namesNothing(found)) throw replyError(reply, `There is no cursor in ${where}.`);
  return { found, where };
}

/** A few APIs do use an object as the cursor, but more often the path stops one step short. */
function checkIsNotWrapping({ reply }: ReadPage, where: string): void {
  const sign = signOfNextPage(reply);
  const isInside = sign?.startsWith(`${where.slice(0, -1)}.`);
  if (isInside) throw replyError(reply, `${where} is an object. Did you mean ${sign}?`);
}

export function linkPager(
  request: HttpRequest,
  paging: LinkPaging,
  client: HttpClient,
  first: string | undefined,
): Pager {
  const links = new RepeatDetector();
  links.isRepeat(first ?? request.url.href);
  const where = paging.type === 'url' ? `"${paging.next.path}"` : 'the Link header';

  return {
    first,
    bookmark: (link) => withoutEchoes(new URL(textOf(link)), request.url),
    resume: (bookmark) => withEchoes(bookmark, request.url),
    requestAt(link) {
      const model = paging.useGet ? asGet(request) : request;
      const next = followNextLink(model, new URL(textOf(link)), client.trustedOrigins);
      return paging.keepQuery && !next.isForeign ? withQueryOf(request, next) : next;
    },
    after(page) {
      const reply = asItCame(page.reply);
      const found = paging.type === 'url' ? paging.next.read(reply.body) : nextLinkOf(reply);
      if (namesNothing(found)) return endWithoutNext(page, found, where);
      if (typeof found !== 'string') {
        checkIsNotWrapping(page, where);
        throw replyError(reply, `${where} is ${kindOf(found)}, not the address of a page.`);
      }
      const { href } = client.withoutKey(resolveLink(found, reply));
      if (!links.isRepeat(href)) return { next: href };
      throw replyError(reply, 'Its next link leads to an earlier page, so paging would never end.');
    },
  };
}

function withQueryOf({ url: { searchParams } }: HttpRequest, next: HttpRequest): HttpRequest {
  const lacking = [...searchParams.keys()].filter((name) => !next.url.searchParams.has(name));
  const parameters = new Map(lacking.map((name) => [name, searchParams.getAll(name)]));
  return { ...next, url: withParameters(next.url, parameters) };
}

/** 0 is a cursor like any other. */
function namesNothing(found: Value | undefined): found is undefined | null | '' | false {
  return found === undefined || found === null || found === '' || found === false;
}

function endWithoutNext(page: ReadPage, found: Value | undefined, where: string): End {
  if (page.promisesMore) {
    throw replyError(page.reply, `"paging.hasMore" holds, but ${where} names no next page.`);
  }
  // A misspelt path would otherwise pass the first page off as the whole.
  const sign = found === undefined && page.number === 1 ? signOfNextPage(page.reply) : undefined;
  if (sign !== undefined) {
    throw replyError(
      page.reply,
      `There is nothing in ${where}, but ${sign} points to a next page. Correct "paging", or end it with "paging.hasMore".`,
    );
  }
  return { reason: `${where} named no next page` };
}
