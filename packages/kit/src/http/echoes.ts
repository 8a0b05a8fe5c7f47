/*
 * Some APIs repeat the key that they were sent, above all in links. As part of a record, it could
 * be sent anywhere by someone who may use the connection but not know its secret.
 */
import type { Connections } from '../connection.ts';
import type { RawReply } from './exchange.ts';
import type { HttpRequest } from './messages.ts';

/** A shorter piece of a credential would be found in ordinary data. */
const SHORTEST_TELLTALE = 8;

/** The reply with its secrets masked, if it repeats what a connection added to the request. */
export function withEchoesMasked(
  reply: RawReply,
  { asked, sent }: { asked: HttpRequest; sent: HttpRequest },
  redact: Connections['redact'],
): RawReply | undefined {
  if (sent === asked) return undefined;
  const headerText = Object.values(reply.headers).join('\n');
  const isEchoed = (piece: string) => reply.bytes.includes(piece) || headerText.includes(piece);
  const telltales = credentialsIn(sent, asked).map(telltaleOf);
  if (!telltales.some((piece) => piece.length >= SHORTEST_TELLTALE && isEchoed(piece))) {
    return undefined;
  }

  const headers = Object.entries(reply.headers).map(([name, value]) => [
    name,
    typeof value === 'string' ? redact(value) : value?.map(redact),
  ]);
  // Latin-1 gives every other byte back as it was, whatever the real encoding.
  const bytes = Buffer.from(redact(reply.bytes.toString('latin1')), 'latin1');
  return { status: reply.status, headers: Object.fromEntries(headers), bytes };
}

function credentialsIn(sent: HttpRequest, asked: HttpRequest): string[] {
  const inHeaders = Object.entries(sent.headers)
    .filter(([name, value]) => asked.headers[name] !== value)
    .map(([, value]) => value.slice(value.lastIndexOf(' ') + 1));
  const inQuery = [...sent.url.searchParams]
    .filter(([name, value]) => !asked.url.searchParams.has(name, value))
    .map(([, value]) => value);
  const inPath = sent.url.pathname === asked.url.pathname ? [] : [sent.url.pathname];
  return [...inHeaders, ...inQuery, ...inPath];
}

/** Its longest stretch that neither JSON nor a URL would escape. A byte search for it is quick. */
function telltaleOf(credential: string): string {
  const [longest = ''] = credential.split(/[^\w.-]/).sort((a, b) => b.length - a.length);
  return longest.length >= SHORTEST_TELLTALE ? longest : credential;
}
