import { isIPv6 } from 'node:net';
import { ApiError } from '../api/api-error.ts';
import type { Clock } from '../clock.ts';
import { Tally } from './tally.ts';
import { MINUTE } from './times.ts';

/** Limits guesses at passwords. A name with no account is treated like any other. */
export class Throttle {
  readonly #accounts: Tally;
  readonly #networks: Tally;

  constructor(clock: Clock) {
    this.#accounts = new Tally(clock, { most: 10, milliseconds: 15 * MINUTE });
    this.#networks = new Tally(clock, { most: 30, milliseconds: 15 * MINUTE });
  }

  /** Gives what `check` says, or throws a 429. Only a wrong guess counts. */
  async guess(username: string, address: string, check: () => Promise<boolean>): Promise<boolean> {
    const network = networkOf(address);
    const wait = Math.max(this.#accounts.waitFor(username), this.#networks.waitFor(network));
    if (wait > 0) {
      const message = `Too many wrong passwords. Try again in ${Math.ceil(wait / MINUTE)} min.`;
      throw new ApiError(429, message, { retryAfterSeconds: Math.ceil(wait / 1000) });
    }
    // Counted first, or guesses sent together would all pass.
    const counted = [this.#accounts.count(username), this.#networks.count(network)];
    let isWrong = false;
    try {
      isWrong = !(await check());
      return !isWrong;
    } finally {
      if (!isWrong) for (const takeBack of counted) takeBack();
    }
  }

  forgive(username: string): void {
    this.#accounts.clear(username);
  }
}

/** Whoever has one IPv6 address usually has its whole /64. One with dots holds an IPv4 address. */
export function networkOf(address: string): string {
  if (!isIPv6(address) || address.includes('.')) return address;
  const [head = [], tail = []] = address.split('::').map((half) => (half ? half.split(':') : []));
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => '0');
  const prefix = [...head, ...zeros, ...tail].slice(0, 4);
  return prefix.map((group) => Number.parseInt(group, 16).toString(16)).join(':');
}
