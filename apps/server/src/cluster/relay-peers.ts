import type { SharedDatabase } from '@millrace/store';
import { createPostgresRelayBackend, type PostgresConnectionOptions, Relay } from 'bullmq';
import type { Logger } from 'pino';
import { bullConnection } from './bull-connection.ts';
import type { PeerKind, PeerMessages, Peers } from './peers.ts';

/** A reply to a webhook may be large. */
const MOST_BYTES = 64 * 2 ** 20;

interface Parcel<Kind extends PeerKind> {
  from: string;
  messages: PeerMessages[Kind][];
}

/** Peers on BullMQ's relay. Messages that pile up while one parcel is sent go in the next. */
export class RelayPeers implements Peers {
  readonly #waiting = new Map<PeerKind, unknown[]>();
  #sending: Promise<void> | undefined;

  private constructor(
    private readonly relay: Relay<PostgresConnectionOptions>,
    private readonly log: Logger,
  ) {}

  static async join(shared: SharedDatabase, role: string, log: Logger): Promise<RelayPeers> {
    const relay = new Relay<PostgresConnectionOptions>({
      connection: bullConnection(shared),
      backend: createPostgresRelayBackend,
      name: role,
      leaseDuration: Math.round(shared.leaseSeconds * 1000),
      maxMessageSize: MOST_BYTES,
    });
    relay.on('error', (err) => log.warn({ err }, 'The other processes could not be reached.'));
    await relay.waitUntilReady();
    return new RelayPeers(relay, log);
  }

  tell<Kind extends PeerKind>(kind: Kind, message: PeerMessages[Kind]): void {
    const messages = this.#waiting.get(kind) ?? [];
    messages.push(message);
    this.#waiting.set(kind, messages);
    this.#sending ??= this.#sendAll();
  }

  hear<Kind extends PeerKind>(kind: Kind, listener: (message: PeerMessages[Kind]) => void): void {
    const subscribed = this.relay.subscribe<Parcel<Kind>>(kind, ({ data }) => {
      if (data.from !== this.relay.nodeId) for (const message of data.messages) listener(message);
    });
    subscribed.catch((err) => this.log.error({ err }, 'The other processes cannot be heard.'));
  }

  onGap(listener: () => void): void {
    this.relay.on('recovered', listener);
  }

  async close(): Promise<void> {
    await this.#sending;
    await this.relay.close();
  }

  async #sendAll(): Promise<void> {
    for (const [kind, messages] of this.#waiting) {
      this.#waiting.delete(kind);
      await this.relay.publish(kind, { from: this.relay.nodeId, messages }).catch((err) => {
        this.log.warn({ err }, 'The other processes could not be told.');
      });
    }
    this.#sending = undefined;
  }
}
