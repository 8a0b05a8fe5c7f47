import type { Database } from '@millrace/store';
import { pruneAllowances } from '@millrace/store/server/allowances';
import { pruneMemos } from '@millrace/store/server/memos';
import type { Accounts } from './accounts.ts';
import { HOUR, MINUTE, timestamp } from './times.ts';

/** Setup links, counts of wrong passwords, captures and sign-ins to services: all, or the expired. */
export async function forgetShortLived(database: Database, until = Number.MAX_SAFE_INTEGER) {
  await pruneMemos(database, until);
  await pruneAllowances(database, until);
}

/** Removes expired sessions and links and old audit entries. Gives a function that stops it. */
export function startPruning({ users, sessions, auditLog, store, clock, log }: Accounts) {
  const stopping = new AbortController();
  let underWay = Promise.resolve();
  let callOff = clock.at(clock.now() + MINUTE, wake);

  function wake(): void {
    callOff = clock.at(clock.now() + HOUR, wake);
    underWay = underWay
      .then(prune)
      .catch((error) => log.error({ err: error }, 'Could not prune sessions or the audit log.'));
  }

  async function prune(): Promise<void> {
    await sessions.prune();
    await users.pruneLinks(timestamp(clock));
    await forgetShortLived(store.database, clock.now());
    await auditLog.prune(stopping.signal);
  }

  return async (): Promise<void> => {
    callOff();
    stopping.abort();
    await underWay;
  };
}
