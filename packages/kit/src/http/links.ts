import { DataError } from '@millrace/values';
import { replyError } from './errors.ts';
import { asItCame, type HttpRequest, type Reply } from './messages.ts';
import { isHttpUrl } from './url-template.ts';

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** The absolute form of an address that a reply names. */
export function resolveLink(link: string, reply: Reply): URL {
  const url = URL.parse(link, reply.request.url.href);
  if (url !== null && isHttpUrl(url)) return url;
  throw replyError(reply, 'It leads to an address that is not an http:// or https:// URL.');
}

/**
 * `request`, sent to an address that a server chose. Headers stay behind if the origin changes.
 * A body or a query value may be a secret too, but the answer would be wrong without it, so
 * such a link is refused.
 */
export function followLink(
  request: HttpRequest,
  url: URL,
  trustedOrigins: readonly string[],
): HttpRequest | { refusal: string } {
  if (isSameSite(request.url, url) || trustedOrigins.includes(url.origin)) {
    return { ...request, url, isLinked: true };
  }
  const carried = request.body ? 'body' : carriedParameter(request, url);
  if (carried === undefined) {
    return { ...request, url, headers: {}, isLinked: true, isForeign: true };
  }
  return {
    refusal: `It leads to another origin, ${url.origin}, which would get the request's ${carried}. If that is safe, add the origin to "trustedOrigins".`,
  };
}

export function followNextLink(
  request: HttpRequest,
  url: URL,
  trustedOrigins: readonly string[],
): HttpRequest {
  const next = followLink(request, url, trustedOrigins);
  if ('refusal' in next) throw new DataError(`The next link was refused. ${next.refusal}`);
  return next;
}

/** The same origin, or its move from http to https on the usual ports. */
export function isSameSite(from: URL, to: URL): boolean {
  if (from.origin === to.origin) return true;
  return to.protocol === 'https:' && from.host === to.host && to.port === '';
}

function carriedParameter(request: HttpRequest, target: URL): string | undefined {
  if (request.isForeign) return undefined;
  const echo = [...request.url.searchParams].find(([name, value]) =>
    target.searchParams.getAll(name).includes(value),
  );
  return echo && `query parameter "${echo[0]}"`;
}

export function isRedirect(reply: Reply): boolean {
  return REDIRECTS.has(reply.status) && reply.headers.location !== undefined;
}

/** The request that follows a redirect of `request`. */
export function redirected(
  request: HttpRequest,
  reply: Reply,
  trustedOrigins: readonly string[],
): HttpRequest {
  const url = resolveLink(asItCame(reply).headers.location ?? '', reply);
  const next = pointsToResult(request, reply.status, url) ? asGet(request) : request;
  // The URL as it was sent, since a connection may have added a key to its query.
  const followed = followLink({ ...next, url: reply.request.url }, url, trustedOrigins);
  if ('refusal' in followed) throw replyError(reply, followed.refusal);
  return followed;
}

export function asGet(request: HttpRequest): HttpRequest {
  const { 'content-type': _type, ...headers } = request.headers;
  return { ...request, method: 'GET', headers, body: undefined, isRepeatable: true };
}

/**
 * Whether the work is done and its result is to be fetched. Where the address has only moved, a
 * browser's switch to GET would drop the body and still look like a success.
 */
function pointsToResult({ method, url }: HttpRequest, status: number, target: URL): boolean {
  if (status === 303) return method !== 'HEAD';
  const resourceOf = ({ pathname, search }: URL) => pathname.replace(/\/$/, '') + search;
  const hasMoved = target.href !== url.href && resourceOf(target) === resourceOf(url);
  return status === 302 && method === 'POST' && !hasMoved;
}
