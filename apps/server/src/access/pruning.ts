import type { Accounts } from './accounts.ts';
import { HOUR, MINUTE, timestamp } from './times.ts';

/** Removes expired sessions and links and old audit entries. Gives a function that stops it. */
export function startPruning({ users, sessions, auditLog, clock, log }: Accounts) {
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
    await auditLog.prune(stopping.signal);
  }

  return async (): Promise<void> => {
    callOff();
    stopping.abort();
    await underWay;
  };
}
