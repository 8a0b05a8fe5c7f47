import { FatalError, type Store } from '@millrace/kit';
import { shortIdOf } from './short-id.ts';

/** Another run, still alive, has a pointer or an output that this one needs. */
export class AlreadyRunningError extends FatalError {
  override name = 'AlreadyRunningError';

  /** `heldBy` is that run's id. */
  constructor(
    message: string,
    readonly heldBy: string,
  ) {
    super(message);
  }
}

export async function takeLock(store: Store, name: string, runId: string): Promise<void> {
  const owner = await store.runs.lock(name, runId);
  if (!owner) return;
  // A lock's name may end in a digest, which tells a reader nothing.
  const what = name.replace(/ \([\w-]{22}\)$/, '');
  throw new AlreadyRunningError(
    `"${owner.flow}" is already running, as run ${shortIdOf(owner.id)}, and has the ${what}.`,
    owner.id,
  );
}
