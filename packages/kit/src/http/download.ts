/* A file that is too large to hold, with the credentials, retries and address rules of any call. */
import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { sleepBeforeRetry } from '../time-limit.ts';
import { bodyPieces } from './body-pieces.ts';
import type { HttpClient, SendOptions } from './client.ts';
import { withEchoesMasked } from './echoes.ts';
import { NetworkError, replyError, requestError } from './errors.ts';
import type { HttpRequest, Reply } from './messages.ts';
import { JSON_TYPE } from './reply-body.ts';
import { secondsBeforeRetry } from './setback.ts';

/** A credential may lie across two pieces, so this much of each waits for the next. */
const LONGEST_CREDENTIAL = 4096;

export interface Download {
  /** For its status and headers. It has no `body`. */
  reply: Reply;
  /** To be read once. Leaving the loop early hangs up. */
  bytes: AsyncIterable<Buffer>;
}

type Options = Pick<SendOptions, 'scope' | 'signal'>;
type OpenReply = Reply & { unread: IncomingMessage };

/**
 * `timeoutSeconds` holds for each piece, not for the whole. If the body breaks off, a repeatable
 * request is sent again, and what has been given already is passed over.
 */
export async function download(
  client: HttpClient,
  request: HttpRequest,
  options: Options,
): Promise<Download> {
  const reply = await open(client, request, options);
  return { reply, bytes: masked(mended(client, request, reply, options), request, reply) };
}

/** JSON is read whole and judged, as some services report an error inside a 200. */
function isFile({ statusCode = 0, headers }: IncomingMessage): boolean {
  return statusCode >= 200 && statusCode < 300 && !JSON_TYPE.test(headers['content-type'] ?? '');
}

async function open(client: HttpClient, request: HttpRequest, options: Options) {
  const reply = await client.send(request, { ...options, format: 'auto', leavesUnread: isFile });
  if (reply === undefined) throw requestError(request, 'a rule skipped it.');
  if (!reply.unread) throw replyError(reply, 'It is a message, where a file was expected.');
  return { ...reply, unread: reply.unread };
}

async function* mended(
  client: HttpClient,
  request: HttpRequest,
  first: OpenReply,
  options: Options,
): AsyncGenerator<Buffer> {
  const { timeoutSeconds, retry } = client.settings;
  const given = { size: 0, hash: createHash('sha256') };
  let reply = first;
  for (let retries = 0; ; retries++) {
    try {
      const pieces = bodyPieces(reply.unread, timeoutSeconds, options.signal);
      for await (const piece of after(pieces, given.size, given.hash.copy().digest('hex'))) {
        given.size += piece.length;
        given.hash.update(piece);
        yield piece;
      }
      return;
    } catch (error) {
      if (!(error instanceof NetworkError)) throw error;
      const outcome = error.kind === 'lasting' ? 'fail' : 'unsure';
      const seconds = secondsBeforeRetry(
        request,
        { outcome, problem: error.message },
        retries,
        retry,
      );
      const cause = requestError(request, error.message).message;
      await sleepBeforeRetry(client.scaled(seconds), options.signal, cause);
      reply = await open(client, request, options);
    }
  }
}

/** What follows the first `size` bytes, provided that those have this digest. */
async function* after(pieces: AsyncIterable<Buffer>, size: number, digest: string) {
  const changed = () => new NetworkError('the file changed between two attempts.', 'lasting');
  const hash = createHash('sha256');
  let toSkip = size;
  for await (const piece of pieces) {
    const skipped = piece.subarray(0, toSkip);
    if (skipped.length > 0) {
      hash.update(skipped);
      toSkip -= skipped.length;
      if (toSkip === 0 && hash.digest('hex') !== digest) throw changed();
    }
    if (skipped.length < piece.length) yield piece.subarray(skipped.length);
  }
  if (toSkip > 0) throw changed();
}

async function* masked(pieces: AsyncIterable<Buffer>, asked: HttpRequest, reply: Reply) {
  const { status, request: sent, redact } = reply;
  let held: Buffer = Buffer.alloc(0);
  for await (const piece of pieces) {
    const raw = { status, headers: {}, bytes: Buffer.concat([held, piece]) };
    const { bytes } = withEchoesMasked(raw, { asked, sent }, redact) ?? raw;
    held = bytes.subarray(-LONGEST_CREDENTIAL);
    if (bytes.length > held.length) yield bytes.subarray(0, -held.length);
  }
  if (held.length > 0) yield held;
}
