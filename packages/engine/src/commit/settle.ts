import { rm } from 'node:fs/promises';
import { type Attempt, FatalError, type Intent, messageOf, type Services } from '@millrace/kit';
import { blockOfType } from '../block-of-type.ts';
import type { RunOptions } from '../options.ts';
import { BlockFailure } from '../signals.ts';

type Host = Pick<RunOptions, 'blocks' | 'store' | 'connections' | 'confinement'>;

/** Publishes an intent's outputs, then moves its pointers. Safe to repeat after any crash. */
export async function finishIntent(
  attempt: Attempt,
  intent: Intent,
  host: Host,
  onPublished?: (block: string) => void,
): Promise<void> {
  for (const { block, type, label, staged } of intent.outputs) {
    try {
      const publish = blockOfType(host.blocks, type)?.publish;
      if (!publish) throw new Error(`No block of the type "${type}" is loaded.`);
      await publish(staged, servicesFor(attempt, host));
    } catch (error) {
      const message = `${label} is not published yet: ${messageOf(error)} The next run tries again first; --discard-pending gives it up and loads in full.`;
      throw new BlockFailure(block, new FatalError(message));
    }
    onPublished?.(block);
  }
  try {
    await rm(host.store.folderOf(attempt.id), { recursive: true, force: true });
    await host.store.attempts.advance(attempt.id);
  } catch (cause) {
    const message = `The outputs are published, but the commit is not recorded: ${messageOf(cause)} The next run records it first.`;
    throw new FatalError(message, { cause });
  }
}

export async function discardLeftovers(attempt: Attempt, host: Host): Promise<void> {
  for (const { type, value } of attempt.leftovers) {
    const block = blockOfType(host.blocks, type);
    await block?.discard?.(value, servicesFor(attempt, host));
  }
}

/** Removes every trace of work that will not commit. */
export async function discardAttempt(attempt: Attempt, host: Host): Promise<void> {
  // The folder goes first: on a full disk, that makes room for the store's own write.
  await rm(host.store.folderOf(attempt.id), { recursive: true, force: true });
  await discardLeftovers(attempt, host);
  await host.store.attempts.drop(attempt.id);
}

/** A cancel here would leave some outputs new and others old, so the signal never aborts. */
function servicesFor({ directory }: Attempt, { connections, confinement }: Host): Services {
  return { directory, connections, confinement, signal: new AbortController().signal };
}
