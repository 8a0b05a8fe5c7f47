import { messageOf } from '@millrace/kit';
import { openStore, type SqlStore, sharedDatabaseIn } from '@millrace/store';
import { BEAT_MILLISECONDS, CUT_OFF, TOO_BUSY } from './messages.ts';

/** A process that got less of a core than this was paused, or starved, rather than busy. */
const LEAST_BUSY_SHARE = 0.1;

/** Others may already have the runs of a process that has lost its presence, so it ends at once. */
export async function openOwnStore(home: string): Promise<SqlStore> {
  const shared = sharedDatabaseIn(process.env);
  if (!shared) return openStore(home);
  try {
    const store = await openStore(home, shared);
    const wasTooBusy = watchThread(shared.leaseSeconds * 1000);
    store.presence.onLost(() => process.exit(wasTooBusy() ? TOO_BUSY : CUT_OFF));
    return store;
  } catch (error) {
    console.error(messageOf(error));
    return process.exit(CUT_OFF);
  }
}

/** Gives a function that says whether work has just held this thread for most of a lease. */
function watchThread(lease: number): () => boolean {
  let last = { at: performance.now(), usage: process.cpuUsage() };
  let heldUntil = Number.NEGATIVE_INFINITY;
  function look(): boolean {
    const at = performance.now();
    const stretch = at - last.at;
    const { user, system } = process.cpuUsage(last.usage);
    const worked = (user + system) / 1000 - BEAT_MILLISECONDS;
    if (stretch > lease / 2 && worked > stretch * LEAST_BUSY_SHARE) heldUntil = at;
    last = { at, usage: process.cpuUsage() };
    return at - heldUntil < lease / 2;
  }
  setInterval(look, BEAT_MILLISECONDS);
  return look;
}
