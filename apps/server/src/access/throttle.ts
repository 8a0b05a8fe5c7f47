import { isIPv6 } from 'node:net';
import type { Database } from '@millrace/store';
import {
  type Allowance,
  giveBack,
  renewAllowances,
  useAllowances,
} from '@millrace/store/server/allowances';
import { ApiError } from '../api/api-error.ts';
import type { Clock } from '../clock.ts';
import { digestOf } from './secrets.ts';
import { MINUTE } from './times.ts';

export interface Guesser {
  username: string;
  address: string;
  /** Names a browser in which this user has signed in before. */
  browser?: string | undefined;
}

/** Limits guesses at passwords. A name with no account is treated like any other. */
export class Throttle {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Gives what `check` says, or throws a 429. Only a wrong guess counts. */
  async guess(guesser: Guesser, check: () => Promise<boolean>): Promise<boolean> {
    const limits = limitsOn(guesser);
    const now = this.clock.now();
    // Counted first, or guesses sent together would all pass.
    const wait = await useAllowances(this.database, limits, now);
    if (wait > 0) {
      const message = `Too many wrong passwords. Try again in ${Math.ceil(wait / MINUTE)} min.`;
      throw new ApiError(429, message, { retryAfterSeconds: Math.ceil(wait / 1000) });
    }
    let isWrong = false;
    try {
      isWrong = !(await check());
      return !isWrong;
    } finally {
      if (!isWrong) await giveBack(this.database, limits, now);
    }
  }

  forgive(username: string, address: string): Promise<void> {
    return renewAllowances(this.database, limitsOnAccount(username, address));
  }
}

/** A known browser shares no count with strangers, who could otherwise lock its user out. */
function limitsOn({ username, address, browser }: Guesser): Allowance[] {
  if (browser !== undefined) return [allowing(10, { browser })];
  return [...limitsOnAccount(username, address), allowing(30, { network: networkOf(address) })];
}

function limitsOnAccount(username: string, address: string): Allowance[] {
  return [allowing(10, { username, network: networkOf(address) }), allowing(50, { username })];
}

/** The key is a digest, as a name may be a password that was typed in the wrong field. */
function allowing(most: number, guessers: Record<string, string>): Allowance {
  return { key: `guesses ${digestOf(JSON.stringify(guessers))}`, most, milliseconds: 15 * MINUTE };
}

/** Whoever has one IPv6 address usually has its whole /64. One with dots holds an IPv4 address. */
export function networkOf(address: string): string {
  if (!isIPv6(address) || address.includes('.')) return address;
  const [head = [], tail = []] = address.split('::').map((half) => (half ? half.split(':') : []));
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => '0');
  const prefix = [...head, ...zeros, ...tail].slice(0, 4);
  return prefix.map((group) => Number.parseInt(group, 16).toString(16)).join(':');
}
