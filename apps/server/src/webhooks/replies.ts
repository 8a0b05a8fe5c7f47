import {
  type IncomingMessage,
  type OutgoingHttpHeaders,
  type ServerResponse,
  validateHeaderName,
  validateHeaderValue,
} from 'node:http';
import { isServersOwnHeader } from '@millrace/kit';
import type { Clock } from '../clock.ts';
import type { Answer } from './intake.ts';
import type { Refusal } from './refusal.ts';

/** How long the rest of a refused body is read and thrown away. */
const LINGER_MILLISECONDS = 30_000;

/** Throws, with nothing sent, if HTTP cannot carry a header that the flow chose. */
export function writeAnswer(response: ServerResponse, answer: Answer): void {
  const { runId, status, body } = answer;
  const headers = answer.headers ? confined(answer.headers) : {};
  headers['x-millrace-run'] = runId;
  if (status === 204 || status === 304) response.writeHead(status, headers).end();
  else startReply(response, status, headers, body).end(body);
}

export function writeJson(response: ServerResponse, status: number, value: object): void {
  const body = JSON.stringify(value);
  startReply(response, status, {}, body).end(body);
}

export function writeRefusal(
  request: IncomingMessage,
  response: ServerResponse,
  { status, reason, message, headers }: Refusal,
  clock: Clock,
): void {
  const body = JSON.stringify({ error: message, reason });
  startReply(response, status, { ...headers }, body);
  if (request.complete || request.destroyed) {
    response.end(body);
    return;
  }
  // Ending the reply may close the socket, and with unread bytes that is a reset, in which the
  // caller loses the reply. So it gets the whole reply now, and the end once it stops sending.
  response.write(body);
  const giveUp = clock.at(clock.now() + LINGER_MILLISECONDS, () => response.destroy());
  response.on('close', giveUp);
  request.on('end', () => response.end()).resume();
}

/** Node itself leaves out the body of a reply to HEAD. */
function startReply(
  response: ServerResponse,
  status: number,
  headers: OutgoingHttpHeaders,
  body: string,
): ServerResponse {
  headers['content-type'] ??= 'application/json';
  headers['content-length'] = Buffer.byteLength(body);
  return response.writeHead(status, headers);
}

/** A flow may answer with a page. It then runs no script, and has an origin of its own. */
function confined(chosen: Record<string, string>): OutgoingHttpHeaders {
  const allowed = Object.entries(chosen).filter(([name]) => !isServersOwnHeader(name));
  for (const [name, value] of allowed) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
  }
  return {
    ...Object.fromEntries(allowed),
    'content-security-policy': 'sandbox',
    'x-content-type-options': 'nosniff',
  };
}
