export { backoffSeconds } from './backoff.ts';
export { HttpClient } from './client.ts';
export { decompress } from './decompress.ts';
export { AccountError, HttpError, ReadPaused, replyError } from './errors.ts';
export type { RawReply } from './exchange.ts';
export { graphqlDocumentOf } from './graphql.ts';
export {
  type HttpRequest,
  headersOf,
  REPLY_VARIABLES,
  type Reply,
  replyScope,
} from './messages.ts';
export { fieldsIn, likeliestList, NAMES_NEXT_PAGE, reportsFailure } from './paging/clues.ts';
export { nextLinkOf } from './paging/link-header.ts';
export { PAGING_VARIABLES, readPages } from './paging/read-pages.ts';
export { listSettings } from './paging/settings.ts';
export { placement } from './placement.ts';
export { percentEncode, withParameters } from './query.ts';
export type { RateBudget } from './rate-budget.ts';
export { REPLY_FORMATS } from './reply-body.ts';
export { headerText, renderRequest } from './request-template.ts';
export type { Route } from './routes.ts';
export {
  checkRequest,
  clientSettings,
  headerName,
  origin,
  PER_RUN_SETTINGS,
  type RequestSettings,
  rateLimit,
  requestSettings,
  summarizeRequest,
} from './settings.ts';
export { sharedBudget } from './shared-budget.ts';
export { joinUrl } from './url-template.ts';
