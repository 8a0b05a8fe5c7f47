import { randomBytes, type ScryptOptions, scrypt, timingSafeEqual } from 'node:crypto';
import pLimit from 'p-limit';
import { ApiError } from '../api/api-error.ts';

/** 32 MB for each hash. The cost is stored with the hash, so that it can be raised. */
const COST = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;
const MOST_WAITING = 32;

/** Node's pool has four threads, which also read files and look up names. */
const inTurn = pLimit(2);

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('base64url');
  const key = await derive(password, salt, COST);
  return ['scrypt', COST.N, COST.r, COST.p, salt, key.toString('base64url')].join('$');
}

/** With no hash it does the same work, so that the time taken does not tell who has an account. */
export async function isPassword(
  password: string,
  hash: string | null | undefined,
): Promise<boolean> {
  if (!hash) {
    await hashPassword(password);
    return false;
  }
  const [, N, r, p, salt = '', key = ''] = hash.split('$');
  const derived = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(derived, Buffer.from(key, 'base64url'));
}

function derive(password: string, salt: string, cost: ScryptOptions): Promise<Buffer> {
  if (inTurn.pendingCount >= MOST_WAITING) {
    throw new ApiError(503, 'Too many people are signing in. Try again shortly.', {
      retryAfterSeconds: 5,
    });
  }
  // Keyboards differ in how they compose the same letter.
  const text = password.normalize('NFKC');
  const options = { ...cost, maxmem: 256 * 1024 * 1024 };
  return inTurn(
    () =>
      new Promise<Buffer>((resolve, reject) =>
        scrypt(text, salt, KEY_BYTES, options, (error, key) =>
          error ? reject(error) : resolve(key),
        ),
      ),
  );
}
