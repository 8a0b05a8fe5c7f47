import { setMaxListeners } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import { codeOf } from '@millrace/values';
import { backoffSeconds, retryAfterSeconds } from '../http/backoff.ts';
import { sleepBeforeRetry } from '../time-limit.ts';
import type { RemoteSettings } from './settings.ts';

const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504]);

const PASSING_NETWORK_CODES = new Set([
  'EAI_AGAIN',
  'ECONNABORTED',
  'ECONNREFUSED',
  'ECONNRESET',
  'EHOSTUNREACH',
  'ENETUNREACH',
  'EPIPE',
  'ERR_STREAM_PREMATURE_CLOSE',
  'ETIMEDOUT',
]);

interface Details {
  status?: number | undefined;
  /** The service's own name for what went wrong. */
  code?: string | undefined;
  headers?: IncomingHttpHeaders | undefined;
  /** The reply's text, for a service that puts facts in it. It is never shown. */
  body?: string | undefined;
  /** Worth another try. By default the status decides. */
  isPassing?: boolean | undefined;
}

/** What a service or the network did wrong, worded to follow "Cannot write FILE: ". */
export class ServiceError extends Error {
  override name = 'ServiceError';
  readonly #details: Details;

  constructor(problem: string, details: Details = {}) {
    super(problem.trim().replace(/\.?$/, '.'));
    this.#details = details;
  }

  get status(): number | undefined {
    return this.#details.status;
  }

  get code(): string {
    return this.#details.code ?? '';
  }

  get body(): string {
    return this.#details.body ?? '';
  }

  get isPassing(): boolean {
    return this.#details.isPassing ?? PASSING_STATUSES.has(this.status ?? 0);
  }

  get askedWaitSeconds(): number {
    return retryAfterSeconds(this.#details.headers ?? {}) ?? 0;
  }
}

/** For `catch`: gives `undefined` for a refusal that was to be expected, and throws all else. */
export function unless(
  isExpected: (error: ServiceError) => boolean,
): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof ServiceError && isExpected(error)) return undefined;
    throw error;
  };
}

/** Makes a `ServiceError` of a failed connection. Any other error is given back as it is. */
function explainNetworkError(error: unknown): unknown {
  if (error instanceof ServiceError || !(error instanceof Error)) return error;
  const code = codeOf(error);
  if (PASSING_NETWORK_CODES.has(code)) {
    return new ServiceError(`the connection failed (${code})`, { isPassing: true });
  }
  const isLasting =
    error.name === 'NetworkError' || /^(?:ENOTFOUND|EPROTO)$|CERT|SSL|TLS/.test(code);
  return isLasting ? new ServiceError(error.message) : error;
}

export class Retrier {
  constructor(private readonly settings: RemoteSettings['retry']) {}

  async run<T>(signal: AbortSignal, attempt: (retries: number) => Promise<T>): Promise<T> {
    // Each request in progress listens, and Node would warn of a leak after ten.
    setMaxListeners(0, signal);
    for (let retries = 0; ; retries++) {
      signal.throwIfAborted();
      try {
        return await attempt(retries);
      } catch (error) {
        await this.waitOrThrow(error, retries, signal);
      }
    }
  }

  /** What it throws is never passing, so retries around retries do not multiply. */
  async waitOrThrow(thrown: unknown, retries: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const error = explainNetworkError(thrown);
    if (!(error instanceof ServiceError && error.isPassing)) throw error;

    const { times, delaySeconds, maxWaitSeconds } = this.settings;
    const asked = error.askedWaitSeconds;
    if (retries >= times) {
      const tries = times === 0 ? '' : ` Gave up after ${times + 1} attempts.`;
      throw new ServiceError(error.message + tries);
    }
    if (asked > maxWaitSeconds) {
      const wait = `It asks for a wait of ${Math.ceil(asked)} s, beyond "retry.maxWaitSeconds".`;
      throw new ServiceError(`${error.message} ${wait}`);
    }
    const seconds = asked + backoffSeconds(delaySeconds, retries, error.status);
    await sleepBeforeRetry(seconds, signal, error.message);
  }
}
