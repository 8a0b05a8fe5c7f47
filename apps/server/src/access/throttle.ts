import { isIPv6 } from 'node:net';
import { ApiError } from '../api/api-error.ts';
import type { Clock } from '../clock.ts';
import { Tally } from './tally.ts';
import { MINUTE } from './times.ts';

export interface Guesser {
  username: string;
  address: string;
  /** Names a browser in which this user has signed in before. */
  browser?: string | undefined;
}

/** Limits guesses at passwords. A name with no account is treated like any other. */
export class Throttle {
  readonly #browsers: Tally;
  readonly #accountsByNetwork: Tally;
  readonly #networks: Tally;
  readonly #accounts: Tally;

  constructor(clock: Clock) {
    const allowing = (most: number) => new Tally(clock, { most, milliseconds: 15 * MINUTE });
    this.#browsers = allowing(10);
    this.#accountsByNetwork = allowing(10);
    this.#networks = allowing(30);
    this.#accounts = allowing(50);
  }

  /** Gives what `check` says, or throws a 429. Only a wrong guess counts. */
  async guess(guesser: Guesser, check: () => Promise<boolean>): Promise<boolean> {
    const limits = this.#limitsOn(guesser);
    const wait = Math.max(...limits.map(([tally, key]) => tally.waitFor(key)));
    if (wait > 0) {
      const message = `Too many wrong passwords. Try again in ${Math.ceil(wait / MINUTE)} min.`;
      throw new ApiError(429, message, { retryAfterSeconds: Math.ceil(wait / 1000) });
    }
    // Counted first, or guesses sent together would all pass.
    const counted = limits.map(([tally, key]) => tally.count(key));
    let isWrong = false;
    try {
      isWrong = !(await check());
      return !isWrong;
    } finally {
      if (!isWrong) for (const takeBack of counted) takeBack();
    }
  }

  forgive(username: string, address: string): void {
    this.#accounts.clear(username);
    this.#accountsByNetwork.clear(accountByNetwork(username, address));
  }

  /** A known browser shares no count with strangers, who could otherwise lock its user out. */
  #limitsOn({ username, address, browser }: Guesser): [Tally, key: string][] {
    if (browser !== undefined) return [[this.#browsers, browser]];
    return [
      [this.#accountsByNetwork, accountByNetwork(username, address)],
      [this.#networks, networkOf(address)],
      [this.#accounts, username],
    ];
  }
}

function accountByNetwork(username: string, address: string): string {
  return `${networkOf(address)} ${username}`;
}

/** Whoever has one IPv6 address usually has its whole /64. One with dots holds an IPv4 address. */
export function networkOf(address: string): string {
  if (!isIPv6(address) || address.includes('.')) return address;
  const [head = [], tail = []] = address.split('::').map((half) => (half ? half.split(':') : []));
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => '0');
  const prefix = [...head, ...zeros, ...tail].slice(0, 4);
  return prefix.map((group) => Number.parseInt(group, 16).toString(16)).join(':');
}
