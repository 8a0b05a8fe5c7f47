import { isTruthy, scopeWith } from '@millrace/formula';
import { DataError, type Value } from '@millrace/values';
import type { Page } from '../../instances.ts';
import { HttpError } from '../errors.ts';
import { asItCame, REPLY_VARIABLES, replyScope } from '../messages.ts';
import { signOfNextPage } from './clues.ts';
import { countedPager } from './counted-pager.ts';
import { cursorPager, linkPager } from './named-pagers.ts';
import type { End, FetchPage, Listing, Pager, ReadPage, Step } from './pager.ts';
import {
  advanced,
  checkResumed,
  NO_PROGRESS,
  type Progress,
  progressSchema,
  resumeAt,
} from './progress.ts';
import { recordsOf } from './records.ts';
import { atDeltaLink, deltaLinkOf, missingToken, tokenOf } from './sync-token.ts';

export const PAGING_VARIABLES = [...REPLY_VARIABLES, 'page'];

const GONE = 410;

interface Outcome {
  records: readonly Value[];
  token?: Value | undefined;
  step: Step;
}

/** Reads a list page by page, and reports why it ended. */
export async function* readPages(given: Listing): AsyncGenerator<Page> {
  const { resumeFrom } = given;
  let progress = resumeFrom === undefined ? NO_PROGRESS : progressSchema.parse(resumeFrom);
  const { next: bookmark } = progress;
  if (resumeFrom !== undefined && bookmark === undefined) return;
  const listing = atDeltaLink(given);
  const pager = await pagerFor(listing);
  let position = bookmark === undefined ? pager.first : (pager.resume?.(bookmark) ?? bookmark);

  for (;;) {
    const number = progress.pages + 1;
    const { records, token, step } = await readPage(listing, pager, position, progress).catch(
      (error) => {
        throw explained(error, listing, number);
      },
    );
    progress = advanced(progress, records, token);
    const page = { records, token, placeOf: (at: number) => `page ${number}, record ${at + 1}` };
    if ('reason' in step) {
      checkEnd(listing, step, progress);
      yield { ...page, resume: { ...progress } };
      return;
    }
    const resume = resumeAt(step.next, progress, pager, listing);
    yield resume === undefined ? page : { ...page, resume };
    position = step.next;
  }
}

async function pagerFor(listing: Listing): Promise<Pager> {
  const { request, settings, client, record, scope } = listing;
  const { paging } = settings;
  switch (paging?.type) {
    case 'cursor':
      return cursorPager(
        request,
        paging,
        (await paging.first?.evaluate(record, scope)) ?? undefined,
      );
    case 'url':
    case 'link':
      return linkPager(request, paging, client, deltaLinkOf(listing)?.href);
    case 'offset':
    case 'page':
      return countedPager(listing, paging);
    case undefined:
      return { first: undefined, requestAt: () => request, after: endOfOnlyPage };
  }
}

function endOfOnlyPage({ reply }: ReadPage): End {
  const sign = signOfNextPage(reply);
  if (sign === undefined) return { reason: '"paging" is not set, so one page was read' };
  return { reason: `"paging" is not set, though ${sign} points to a next page`, isDoubtful: true };
}

function fetcher({ client, request, settings, scope, signal }: Listing, pager: Pager): FetchPage {
  return async (position) => {
    const asked = position === undefined ? request : pager.requestAt(position);
    const reply = await client.send(asked, { scope, signal, format: 'json' });
    if (reply === undefined) return undefined;
    const rows = recordsOf(reply, settings);
    return { reply, position, rows, records: rows };
  };
}

async function readPage(
  listing: Listing,
  pager: Pager,
  position: Value | undefined,
  before: Progress,
): Promise<Outcome> {
  const { paging } = listing.settings;
  const number = before.pages + 1;
  const fetch = fetcher(listing, pager);
  const fetched = await (pager.read ? pager.read(position, fetch) : fetch(position));
  const isResuming = before.next !== undefined;
  if (isResuming)
    checkResumed(fetched, before, paging?.type === 'offset' || paging?.type === 'page');
  if (fetched === undefined) {
    const reason = `a rule skipped ${number === 1 ? 'the first' : 'a later'} page`;
    return { records: [], step: { reason, isDoubtful: number > 1 } };
  }

  const { reply, records } = fetched;
  const token = tokenOf(asItCame(reply), listing);
  const scope = scopeWith({ page: number }, replyScope(reply, listing.scope));
  // A test that gives nothing, perhaps by a slip in a name, must not end paging.
  const hasMore = (await paging?.hasMore?.evaluate(reply.body, scope)) ?? undefined;
  const promisesMore = isTruthy(hasMore);
  const recordsSoFar = before.records + records.length;
  const page: ReadPage = { ...fetched, number, recordsSoFar, promisesMore, scope };

  pager.check?.(page);
  if (hasMore !== undefined && !promisesMore) {
    return { records, token, step: { reason: '"paging.hasMore" was false' } };
  }
  const step = await pager.after(page);
  if ('next' in step && number === paging?.maxPages) {
    const reason = `it was cut short at the cap of ${number} ("paging.maxPages"), with pages still to ask for`;
    return { records, step: { reason, isDoubtful: true } };
  }
  return { records, token, step };
}

function explained(error: unknown, { tokenPlace }: Listing, number: number): unknown {
  if (!(error instanceof DataError)) return error;
  error.message = `Page ${number}: ${error.message}`;
  if (tokenPlace && error instanceof HttpError && error.status === GONE) {
    error.message += ' If the token has expired, run with --full.';
  }
  return error;
}

function checkEnd(listing: Listing, { reason, isDoubtful }: End, progress: Progress): void {
  const { report, isIncremental, tokenPlace } = listing;
  const message = `Paging ended: ${reason}.`;
  if (isDoubtful && isIncremental) {
    throw new DataError(`${message} The pointer would move past whatever was left unread.`);
  }
  if (tokenPlace && progress.records > 0 && !progress.hasToken) throw missingToken(tokenPlace);
  if (isDoubtful) report.warn(message);
  else report.note(message);
}
