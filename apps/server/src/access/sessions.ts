import { createHmac } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { SqlSessions } from '@millrace/store/server/access-sessions';
import type { UserRow } from '@millrace/store/server/access-tables';
import { parse as parseCookies } from 'cookie';
import type { CookieOptions, Response } from 'express';
import { ApiError } from '../api/api-error.ts';
import type { Core } from '../services.ts';
import { digestOf, isSameSecret, newSecret } from './secrets.ts';
import { isHttps } from './site.ts';
import { DAY, timestamp } from './times.ts';

const LIFETIME = 14 * DAY;
const BROWSER_LIFETIME = 365 * DAY;

/** Browsers' sessions, with the cookie that carries one and the cookie that marks a known browser. */
export class Sessions {
  readonly #stored: SqlSessions;
  readonly #cookie: CookieOptions;

  constructor(private readonly core: Core) {
    this.#stored = new SqlSessions(core.store.database);
    // Under `strict`, a link in a notice would arrive signed out.
    this.#cookie = { httpOnly: true, sameSite: 'lax', secure: isHttps(core.settings), path: '/' };
  }

  async start(user: UserRow, response: Response): Promise<void> {
    const secret = newSecret();
    const expiresAt = timestamp(this.core.clock, LIFETIME);
    if (!(await this.#stored.start(user, digestOf(secret), expiresAt))) {
      throw new ApiError(401, 'The account has just been changed. Sign in again.');
    }
    response.cookie(this.#cookieName(), secret, { ...this.#cookie, maxAge: LIFETIME });
    const mark = markOf(newSecret(), user.password_hash ?? '');
    response.cookie(this.#markName(), mark, { ...this.#cookie, maxAge: BROWSER_LIFETIME });
  }

  /** The browser's id, if it last signed in with the password that has this hash. */
  knownBrowser(request: IncomingMessage, hash: string | null | undefined): string | undefined {
    const mark = cookieIn(request, this.#markName()) ?? '';
    const [id = ''] = mark.split('.');
    return hash && isSameSecret(mark, markOf(id, hash)) ? id : undefined;
  }

  async userOf(request: IncomingMessage): Promise<UserRow | undefined> {
    const hash = this.#hashIn(request);
    return hash === undefined ? undefined : this.#stored.userOf(hash, timestamp(this.core.clock));
  }

  async end(request: IncomingMessage, response: Response): Promise<void> {
    const hash = this.#hashIn(request);
    if (hash !== undefined) await this.#stored.end(hash);
    response.clearCookie(this.#cookieName(), this.#cookie);
  }

  prune(): Promise<void> {
    return this.#stored.prune(timestamp(this.core.clock));
  }

  #markName(): string {
    return `${this.#cookieName()}-browser`;
  }

  #hashIn(request: IncomingMessage): string | undefined {
    const secret = cookieIn(request, this.#cookieName());
    return secret ? digestOf(secret) : undefined;
  }

  /** A host's ports share their cookies. The prefix keeps other subdomains from setting it. */
  #cookieName(): string {
    const port = /:(\d+)$/.exec(this.core.url())?.[1];
    return `${this.#cookie.secure ? '__Host-' : ''}millrace${port ? `-${port}` : ''}`;
  }
}

function cookieIn({ headers }: IncomingMessage, name: string): string | undefined {
  return parseCookies(headers.cookie ?? '')[name];
}

/** The hash is salted and never leaves the server, so it is a key that a new password renews. */
function markOf(id: string, passwordHash: string): string {
  return `${id}.${createHmac('sha256', passwordHash).update(id).digest('base64url')}`;
}
