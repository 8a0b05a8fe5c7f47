import type { IncomingMessage, ServerResponse } from 'node:http';
import { messageOf } from '@millrace/kit';
import { checkHost } from '../access/site.ts';
import type { Settings } from '../settings.ts';
import type { Endpoint } from './endpoints.ts';
import { Refusal } from './refusal.ts';

/** Lets a page that `origins` lists read the reply. Says whether the call is from one. */
export function allowListedPage(
  { headers: { origin } }: IncomingMessage,
  response: ServerResponse,
  { trigger: { origins } }: { trigger: Pick<Endpoint['trigger'], 'origins'> },
): boolean {
  if (origin === undefined || !(origins.includes(origin) || origins.includes('*'))) return false;
  response.setHeader('access-control-allow-origin', origin);
  response.setHeader('access-control-expose-headers', '*');
  response.setHeader('vary', 'origin');
  return true;
}

export function answerPreflight(
  { headers }: IncomingMessage,
  response: ServerResponse,
  { methods }: Pick<Endpoint, 'methods'>,
): void {
  response.writeHead(204, {
    'access-control-allow-methods': methods.join(', '),
    'access-control-allow-headers': headers['access-control-request-headers'] ?? '',
    'access-control-max-age': '600',
  });
  response.end();
}

/**
 * Any page that a person opens can send a request to their own machine or network, and a webhook
 * with no auth would obey it. Only the server's own pages may.
 */
export function refuseForeignPage(
  request: IncomingMessage,
  { trigger }: Endpoint,
  settings: Settings,
): void {
  const { origin, host } = request.headers;
  // A browser sends Origin with every other method.
  if (origin === undefined && request.method !== 'GET' && request.method !== 'HEAD') return;
  if (trigger.origins.includes('*')) return;

  const site = request.headers['sec-fetch-site'];
  const isOwnOrigin = origin === undefined || origin.replace(/^https?:\/\//, '') === host;
  if (!isOwnOrigin || site === 'cross-site' || site === 'same-site') {
    throw new Refusal(
      'foreign-page',
      'A page of another site may call a webhook with no auth only if its "origins" allows that.',
    );
  }
  try {
    checkHost(request, settings);
  } catch (error) {
    throw new Refusal('foreign-page', messageOf(error));
  }
}
