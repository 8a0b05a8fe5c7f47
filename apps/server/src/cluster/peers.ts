import type { SharedDatabase } from '@millrace/store';
import type { Logger } from 'pino';
import type { SharedEvent } from './share-events.ts';

/** What processes that share a store tell each other, by kind. Each travels as JSON. */
export interface PeerMessages {
  event: SharedEvent;
  /** The id of a run to cancel. */
  cancel: string;
  /** A stamp was renewed: see `Copies`. */
  changed: null;
  /** The sender could not pass some of its messages on. */
  lost: null;
}

export type PeerKind = keyof PeerMessages;

/**
 * The other servers and workers. A message is a hint that comes sooner than a look at the store
 * would: it can be lost, so nothing may depend on it alone.
 */
export interface Peers {
  /** To every other process that listens for the kind. Those of one kind keep their order. */
  tell<Kind extends PeerKind>(kind: Kind, message: PeerMessages[Kind]): void;
  /** A listener must not throw. */
  hear<Kind extends PeerKind>(kind: Kind, listener: (message: PeerMessages[Kind]) => void): void;
  /** Resolves once all that was asked for with `hear` is being heard. */
  listening(): Promise<void>;
  /** Called when this process may have missed some messages, and is in touch again. */
  onGap(listener: () => void): void;
  close(): Promise<void>;
}

export const NO_PEERS: Peers = {
  tell() {},
  hear() {},
  async listening() {},
  onGap() {},
  async close() {},
};

export async function joinPeers(
  shared: SharedDatabase | undefined,
  role: 'server' | 'worker',
  log: Logger,
): Promise<Peers> {
  if (!shared) return NO_PEERS;
  const { RelayPeers } = await import('./relay-peers.ts');
  return RelayPeers.join(shared, role, log);
}
