import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SqlStore } from '@millrace/store';
import { claimChore, releaseChore } from '@millrace/store/server/chores';

const POLL_MILLISECONDS = 50;
const RELEASE_RETRY_MILLISECONDS = 1000;

export const TAKEN = Symbol('another server has the chore');

/** Does the work, unless another server is at the chore of this name. A dead one's is free. */
export async function unlessTaken<T>(
  store: SqlStore,
  name: string,
  work: () => Promise<T>,
): Promise<T | typeof TAKEN> {
  if (!store.shared) return work();
  const turn = randomUUID();
  // A claim that fails may have been stored all the same.
  let mayHaveIt = true;
  try {
    mayHaveIt = await claimChore(store, name, turn);
    return mayHaveIt ? await work() : TAKEN;
  } finally {
    if (mayHaveIt) await release(store, name, turn, store.shared.leaseSeconds);
  }
}

/** Does the work once no other server is at the chore of this name. */
export async function onceFree<T>(
  store: SqlStore,
  name: string,
  work: () => Promise<T>,
): Promise<T> {
  for (;;) {
    const result = await unlessTaken(store, name, work);
    if (result !== TAKEN) return result;
    await sleep(POLL_MILLISECONDS);
  }
}

/** It is tried for a lease. A process that is out of touch for longer counts as dead anyway. */
async function release(
  store: SqlStore,
  name: string,
  turn: string,
  retries: number,
): Promise<void> {
  await releaseChore(store.database, name, turn).catch(() => {
    if (retries <= 0) return;
    setTimeout(() => release(store, name, turn, retries - 1), RELEASE_RETRY_MILLISECONDS).unref();
  });
}
