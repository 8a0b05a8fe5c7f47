const STATUSES = {
  'bad-body': 400,
  'no-credentials': 401,
  'wrong-credentials': 401,
  'bad-timestamp': 401,
  'foreign-page': 403,
  'not-found': 404,
  'wrong-method': 405,
  'too-large': 413,
  'unknown-encoding': 415,
  'rate-limit': 429,
  'queue-full': 429,
  'buffer-full': 429,
  unavailable: 503,
} as const;

/** A call that starts nothing. History counts `reason`, and the caller also gets the message. */
export class Refusal extends Error {
  readonly status: number;

  constructor(
    readonly reason: keyof typeof STATUSES,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
    this.status = STATUSES[reason];
  }
}

export function retryAfter(seconds: number): Record<string, string> {
  return { 'retry-after': String(seconds) };
}
