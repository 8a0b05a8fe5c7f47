import { rm } from 'node:fs/promises';
import {
  type Attempt,
  type Block,
  FatalError,
  type Intent,
  messageOf,
  RefusedError,
  type Services,
} from '@millrace/kit';
import { blockOfType } from '../block-of-type.ts';
import { digestOf } from '../digest.ts';
import type { RunOptions } from '../options.ts';
import { BlockFailure } from '../signals.ts';

type Host = Pick<RunOptions, 'blocks' | 'loadAllBlocks' | 'store' | 'connections' | 'confinement'>;

type Output = Intent['outputs'][number];
/** Outputs that appear in one step: all of those for one database, or a single other one. */
type Together = [Output, ...Output[]];

/** The first database refused, so nothing was published and the attempt can be thrown away. */
export class IntentWithdrawn extends BlockFailure {}

/** Publishes an intent's outputs, then moves its pointers. Safe to repeat after any crash. */
export async function finishIntent(
  attempt: Attempt,
  intent: Intent,
  host: Host,
  onPublished?: (block: string) => void,
): Promise<void> {
  for (const [turn, outputs] of inPublishingOrder(intent.outputs).entries()) {
    try {
      await publish(outputs, turn, attempt, host);
    } catch (error) {
      const [{ block, label }] = outputs;
      if (turn === 0 && error instanceof RefusedError) {
        await host.store.attempts.withdraw(attempt.id);
        throw new IntentWithdrawn(error.block ?? block, error);
      }
      const message = `${label} is not published yet: ${messageOf(error)} The next run tries again first; --discard-pending gives it up and loads in full.`;
      throw new BlockFailure(block, new FatalError(message));
    }
    for (const { block } of outputs) onPublished?.(block);
  }
  try {
    await rm(host.store.folderOf(attempt.id), { recursive: true, force: true });
    await host.store.attempts.advance(attempt.id);
  } catch (cause) {
    const message = `The outputs are published, but the commit is not recorded: ${messageOf(cause)} The next run records it first.`;
    throw new FatalError(message, { cause });
  }
}

/** Databases go first, as they may refuse, and a file cannot be taken back. */
function inPublishingOrder(outputs: readonly Output[]): Together[] {
  const databases = new Map<string, Together>();
  const others: Together[] = [];
  for (const output of outputs) {
    const { database } = output;
    if (database === undefined) others.push([output]);
    else if (databases.has(database)) databases.get(database)?.push(output);
    else databases.set(database, [output]);
  }
  return [...databases.values(), ...others];
}

async function publish(
  outputs: Together,
  turn: number,
  attempt: Attempt,
  host: Host,
): Promise<void> {
  const [{ type, staged, database }] = outputs;
  const block = await findBlock(type, host);
  const services = servicesFor(attempt, host);
  await host.store.checkFence?.();
  if (database === undefined && block?.publish) return block.publish(staged, services);
  if (!block?.transact)
    throw new Error(`No block of the type "${type}" is loaded. Give its plugin with --plugins.`);
  // Two connections may lead to one database, so each transaction has an id of its own.
  const id = digestOf(`${attempt.id} ${turn}`);
  const job = digestOf(JSON.stringify([attempt.flow, attempt.inputsKey, attempt.stage]));
  return block.transact({ id, job, parts: outputs }, services);
}

export async function discardLeftovers(attempt: Attempt, host: Host): Promise<void> {
  for (const { type, value } of attempt.leftovers) {
    const block = await findBlock(type, host);
    await host.store.checkFence?.();
    await block?.discard?.(value, servicesFor(attempt, host));
  }
}

/** Removes every trace of work that will not commit. */
export async function discardAttempt(attempt: Attempt, host: Host): Promise<void> {
  await host.store.checkFence?.();
  // The folder goes first: on a full disk, that makes room for the store's own write.
  await rm(host.store.folderOf(attempt.id), { recursive: true, force: true });
  await discardLeftovers(attempt, host);
  await host.store.attempts.drop(attempt.id);
}

async function findBlock(
  type: string,
  { blocks, loadAllBlocks }: Host,
): Promise<Block | undefined> {
  return blockOfType(blocks, type) ?? blockOfType((await loadAllBlocks?.()) ?? [], type);
}

/** A cancel here would leave some outputs new and others old, so the signal never aborts. */
function servicesFor(
  { directory, isFromElsewhere }: Attempt,
  { connections, confinement, store }: Host,
): Services {
  const { signal } = new AbortController();
  return {
    directory,
    isFromElsewhere,
    connections,
    confinement,
    signal,
    checkFence: store.checkFence,
  };
}
