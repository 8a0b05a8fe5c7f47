import { setMaxListeners } from 'node:events';
import type { Scope } from '@millrace/formula';
import { DEFAULT_LIMITS } from '@millrace/values';
import { z } from 'zod';
import type { Connections } from '../connection.ts';
import type { BlockContext } from '../context.ts';
import type { HttpConnection, ServiceTrap } from '../http-connection.ts';
import { sleepBeforeRetry } from '../time-limit.ts';
import { AddressGuard } from './address-guard.ts';
import {
  authorizeInTurn,
  budgetOf,
  checkOwnAddress,
  checkProxy,
  isOwnAddress,
  unlessAborted,
} from './credentials.ts';
import { decompress } from './decompress.ts';
import { withEchoesMasked } from './echoes.ts';
import { HttpError, NetworkError, nameOf, replyError } from './errors.ts';
import { type ExchangeOptions, exchange, type RawReply } from './exchange.ts';
import { isRedirect, redirected } from './links.ts';
import type { HttpRequest, Reply } from './messages.ts';
import { withoutParameter } from './query.ts';
import { evenPace, type RateBudget } from './rate-budget.ts';
import { attachmentIn, carriesFile } from './reply-attachment.ts';
import { decodeBody, type ReplyFormat } from './reply-body.ts';
import { Routes } from './routes.ts';
import { askedSeconds, type Setback, secondsBeforeRetry } from './setback.ts';
import { type ClientSettings, clientSettings } from './settings.ts';
import { judge } from './verdict.ts';

/** A wait this long is logged, so that the run does not seem to hang. */
const NOTICEABLE_SECONDS = 3;

export type ClientContext = Pick<
  BlockContext,
  'limits' | 'scope' | 'count' | 'log' | 'connections'
>;

interface Surroundings extends Pick<BlockContext, 'limits' | 'count' | 'log'> {
  connections: Pick<Connections, 'redact'>;
}

export interface ClientOptions {
  /** In place of the one that the settings name. */
  connection?: HttpConnection;
  guard?: AddressGuard;
}

export interface SendOptions extends Pick<ExchangeOptions, 'leavesUnread'> {
  /** For the formulas of rules. */
  scope: Scope;
  signal: AbortSignal;
  format: ReplyFormat;
}

/** The last attempt at one address. */
interface Answer {
  reply: Reply;
  outcome: 'accept' | 'skip' | 'redirect';
}

interface Attempt {
  reply: Reply;
  hasExpired?: boolean | undefined;
  trap?: ServiceTrap | undefined;
}

/** Sends one block's requests: with rate limit, retries, rules and redirects. */
export class HttpClient {
  /** Where a redirect or a link may take the block's own headers, query and body. */
  readonly trustedOrigins: readonly string[];
  readonly #pace: RateBudget | undefined;
  readonly #redact = (text: string) => this.context.connections.redact(text);

  static async open(
    settings: ClientSettings,
    context: ClientContext,
    { connection: given, guard = new AddressGuard() }: ClientOptions = {},
  ): Promise<HttpClient> {
    const proxy = await settings.proxy?.text(undefined, context.scope);
    const name = await settings.connection?.text(undefined, context.scope);
    const connection = given ?? (name === undefined ? name : await context.connections.http(name));
    if (connection) checkProxy(connection, proxy);
    return new HttpClient(settings, context, new Routes(guard, proxy), connection);
  }

  /** For a call that no block makes. `written` is settings as a flow file would have them. */
  static standalone(
    written: Record<string, unknown>,
    redact: Connections['redact'],
    connection?: HttpConnection,
  ): HttpClient {
    const settings = z.object(clientSettings).parse(written);
    const context = { limits: DEFAULT_LIMITS, connections: { redact }, count() {}, log() {} };
    return new HttpClient(settings, context, new Routes(new AddressGuard(), undefined), connection);
  }

  private constructor(
    readonly settings: ClientSettings,
    private readonly context: Surroundings,
    private readonly routes: Routes,
    readonly connection: HttpConnection | undefined,
  ) {
    const { rateLimit, trustedOrigins } = settings;
    this.trustedOrigins = [...trustedOrigins, ...(connection?.origins ?? [])];
    this.#pace = rateLimit && evenPace(rateLimit.requests, rateLimit.seconds);
  }

  /** The accepted reply, or `undefined` where a rule says to skip. Fails with an `HttpError`. */
  async send(first: HttpRequest, options: SendOptions): Promise<Reply | undefined> {
    // Each request in progress listens, and Node would take more than ten for a leak.
    setMaxListeners(0, options.signal);
    const { maxRedirects } = this.settings;
    if (this.connection && !first.isLinked) checkOwnAddress(this.connection, first);
    let request = first;
    // Each hop has its own retries, so a failure after a redirect never repeats the first request.
    for (let redirects = 0; ; redirects++) {
      const { reply, outcome } = await this.#sendWithRetries(request, options);
      if (outcome !== 'redirect') return outcome === 'accept' ? reply : undefined;
      if (redirects === maxRedirects) {
        throw replyError(reply, `It still redirects after ${maxRedirects} redirects.`);
      }
      request = redirected(request, reply, this.trustedOrigins);
    }
  }

  /** A link without the API key that the server repeated in it. Each attempt adds the key anew. */
  withoutKey(link: URL): URL {
    const name = this.connection?.keyParameter;
    return name === undefined ? link : withoutParameter(link, name);
  }

  holdsSecret(text: string): boolean {
    return this.#redact(text) !== text;
  }

  /** A usual wait, as long as the connection would have it. */
  scaled(seconds: number): number {
    return seconds * (this.connection?.waitFactor ?? 1);
  }

  close(): void {
    this.routes.close();
  }

  async #sendWithRetries(request: HttpRequest, options: SendOptions): Promise<Answer> {
    for (let retries = 0; ; retries++) {
      let setback: Setback;
      try {
        const { reply, trap } = await this.#sendAuthorized(request, options);
        if (this.settings.maxRedirects > 0 && isRedirect(reply)) {
          return { reply, outcome: 'redirect' };
        }
        const verdict = await judge(reply, trap, this.settings.rules, options.scope);
        const { outcome } = verdict;
        if (outcome === 'accept' || outcome === 'skip') return { reply, outcome };
        setback = { ...verdict, reply };
      } catch (error) {
        if (!(error instanceof NetworkError)) throw error;
        setback = { outcome: OUTCOME_BY_KIND[error.kind], problem: error.message };
      }

      const seconds = this.scaled(
        secondsBeforeRetry(request, setback, retries, this.settings.retry),
      );
      this.context.count('retries');
      const met = setback.reply ? `answered ${setback.reply.status}` : 'got no whole reply';
      const cause = `${nameOf(request)} ${met}.`;
      if (seconds >= NOTICEABLE_SECONDS) {
        this.context.log('info', `${cause} Trying again in ${Math.round(seconds)} s.`);
      }
      await sleepBeforeRetry(seconds, options.signal, cause);
    }
  }

  /** The connection, if the request may have its credentials. */
  #connectionFor(request: HttpRequest): HttpConnection | undefined {
    const { connection } = this;
    if (!connection) return undefined;
    if (!request.isForeign && isOwnAddress(connection, request.url)) return connection;
    if (!this.holdsSecret(request.url.href)) return undefined;
    throw new HttpError(
      `A link to ${request.url.origin} was not followed, as it holds a secret of the connection "${connection.name}".`,
    );
  }

  async #sendAuthorized(request: HttpRequest, options: SendOptions): Promise<Attempt> {
    const connection = this.#connectionFor(request);
    const first = await this.#attempt(request, connection, options);
    if (!first.hasExpired || !connection?.expiry) return first;

    await unlessAborted(connection.expiry.renew(first.reply.request), options.signal);
    const second = await this.#attempt(request, connection, options);
    const { reply, hasExpired } = second;
    // A 401 can go on to the rules, but a 200 would pass for an answer.
    if (!hasExpired || reply.status >= 400) return second;
    throw replyError(
      reply,
      `It says that the token has expired, though the connection "${connection.name}" has just renewed it.`,
    );
  }

  async #attempt(
    request: HttpRequest,
    connection: HttpConnection | undefined,
    { signal, format, leavesUnread }: SendOptions,
  ): Promise<Attempt> {
    const { timeoutSeconds, charset } = this.settings;
    const { recordMegabytes: megabytes, nesting } = this.context.limits;
    await this.#pace?.take(signal);
    const sent = connection ? await authorizeInTurn(connection, request, signal) : request;
    const route = await this.routes.to(sent.url);
    const raw = await exchange(sent, route, { timeoutSeconds, megabytes, signal, leavesUnread });
    const { status, headers } = raw;

    const whole = { ...raw, bytes: await decompress(raw, megabytes) };
    const contentType = headers['content-type'] ?? '';
    const decode = async (raw: RawReply, format: ReplyFormat) => {
      if (format === 'attachment' && carriesFile(status)) {
        return { body: await attachmentIn(raw, request.url) };
      }
      // Anything but the file is a message, which the error should show as text.
      const asText = format === 'attachment' ? 'auto' : format;
      return decodeBody(raw.bytes, contentType, { format: asText, charset, nesting });
    };
    const read = async (raw: RawReply, format: ReplyFormat): Promise<Reply> => {
      const decoded = await decode(raw, format);
      return { request: sent, status, headers: raw.headers, redact: this.#redact, ...decoded };
    };
    const unmasked = await read(whole, format);
    const masked = withEchoesMasked(whole, { asked: request, sent }, this.#redact);
    const reply = masked ? { ...(await read(masked, format)), unmasked } : unmasked;
    if (raw.unread) return { reply: { ...reply, unread: raw.unread } };
    if (!connection) return { reply };

    const { expiry, trapIn } = connection;
    const needsParsing = format !== 'auto' && format !== 'json' && (expiry || trapIn);
    const parsed = needsParsing ? await read(masked ?? whole, 'auto') : reply;
    const trap = trapIn?.(parsed);
    if (trap ? trap.outcome === 'retry' : status === 429) {
      await this.#shareWait(budgetOf(connection, request), askedSeconds({ ...trap, reply }));
    }
    return { reply, trap, hasExpired: await expiry?.isSignalledBy(parsed) };
  }

  /** A wait too long to sit out fails the request, and must not make others hang instead. */
  async #shareWait(budget: HttpConnection['budget'], seconds: number): Promise<void> {
    if (seconds === 0 || seconds > this.settings.retry.maxWaitSeconds) return;
    await budget.pause(this.scaled(seconds));
  }
}

const OUTCOME_BY_KIND = { unsent: 'retry', interrupted: 'unsure', lasting: 'fail' } as const;
