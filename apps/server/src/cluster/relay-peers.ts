import { setMaxListeners } from 'node:events';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { SharedDatabase } from '@millrace/store';
import { createPostgresRelayBackend, type PostgresConnectionOptions, Relay } from 'bullmq';
import type { Logger } from 'pino';
import { bullConnection } from './bull-connection.ts';
import type { PeerKind, PeerMessages, Peers } from './peers.ts';

const MOST_BYTES = 64 * 2 ** 20;
const MOST_IN_A_PARCEL = 5000;
/** Of one kind. Past it, the database is away or far too slow, and they would be stale anyway. */
const MOST_WAITING = 50_000;
/** A parcel costs a commit, and several more in each process that hears it. */
const REST_MILLISECONDS = 20;
const RETRY_MILLISECONDS = 1000;

interface Parcel<Kind extends PeerKind> {
  from: string;
  messages: PeerMessages[Kind][];
}

/**
 * Peers on BullMQ's relay. Messages that pile up while one parcel is sent go in the next.
 *
 * The relay loses messages in three ways, and each is reported as a gap: those for a node whose
 * lease ran out (`recovered`), the oldest in an inbox that overflows (`lag`, from half full), and
 * those whose publishing failed, of which only the sender knows.
 */
export class RelayPeers implements Peers {
  readonly #waiting = new Map<PeerKind, unknown[]>();
  readonly #subscriptions: Promise<void>[] = [];
  readonly #gapListeners: (() => void)[] = [];
  readonly #closing = new AbortController();
  #sending: Promise<void> | undefined;

  private constructor(
    private readonly relay: Relay<PostgresConnectionOptions>,
    private readonly log: Logger,
  ) {
    // Each wait for another try listens.
    setMaxListeners(0, this.#closing.signal);
  }

  static async join(shared: SharedDatabase, role: string, log: Logger): Promise<RelayPeers> {
    const relay = new Relay<PostgresConnectionOptions>({
      connection: bullConnection(shared),
      backend: createPostgresRelayBackend,
      name: role,
      leaseDuration: Math.round(shared.leaseSeconds * 1000),
      maxMessageSize: MOST_BYTES,
    });
    relay.on('error', (err) => log.warn({ err }, 'The other processes could not be reached.'));
    try {
      await relay.waitUntilReady();
    } catch (error) {
      await relay.close();
      throw error;
    }
    const peers = new RelayPeers(relay, log);
    relay.on('recovered', peers.#noteGap).on('lag', peers.#noteGap);
    peers.hear('lost', peers.#noteGap);
    return peers;
  }

  tell<Kind extends PeerKind>(kind: Kind, message: PeerMessages[Kind]): void {
    const messages = this.#waiting.get(kind) ?? [];
    if (messages.length < MOST_WAITING) messages.push(message);
    else this.#noteLoss();
    this.#waiting.set(kind, messages);
    this.#sending ??= this.#sendAll();
  }

  hear<Kind extends PeerKind>(kind: Kind, listener: (message: PeerMessages[Kind]) => void): void {
    this.#subscriptions.push(this.#subscribe(kind, listener));
  }

  async listening(): Promise<void> {
    await Promise.all(this.#subscriptions);
  }

  onGap(listener: () => void): void {
    this.#gapListeners.push(listener);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#sending;
    await this.relay.close();
  }

  readonly #noteGap = (): void => {
    for (const listener of this.#gapListeners) listener();
  };

  #noteLoss(): void {
    this.#waiting.set('lost', [null]);
  }

  async #subscribe<Kind extends PeerKind>(
    kind: Kind,
    listener: (message: PeerMessages[Kind]) => void,
  ): Promise<void> {
    for (let isLate = false; !this.#closing.signal.aborted; isLate = true) {
      try {
        await this.relay.subscribe<Parcel<Kind>>(kind, ({ data: { from, messages } }) => {
          if (from !== this.relay.nodeId) for (const message of messages) listener(message);
        });
        if (isLate) this.#noteGap();
        return;
      } catch (err) {
        this.log.warn({ err }, 'The other processes cannot be heard. It will be tried again.');
        await this.#rest(RETRY_MILLISECONDS);
      }
    }
  }

  async #sendAll(): Promise<void> {
    // Those that one piece of work tells go together.
    await setImmediate();
    while (this.#waiting.size > 0) {
      try {
        for (const kind of [...this.#waiting.keys()]) await this.#send(kind);
        await this.#rest(REST_MILLISECONDS);
      } catch (err) {
        this.log.warn({ err }, 'The other processes could not be told.');
        if (this.#closing.signal.aborted) break;
        this.#noteLoss();
        await this.#rest(RETRY_MILLISECONDS);
      }
    }
    this.#sending = undefined;
  }

  /** A parcel that fails may have arrived, so it is never sent again. */
  async #send(kind: PeerKind): Promise<void> {
    const waiting = this.#waiting.get(kind) ?? [];
    const messages = waiting.splice(0, MOST_IN_A_PARCEL);
    if (waiting.length === 0) this.#waiting.delete(kind);
    await this.relay.publish(kind, { from: this.relay.nodeId, messages });
  }

  /** Closing cuts it short. */
  async #rest(milliseconds: number): Promise<void> {
    await sleep(milliseconds, undefined, { signal: this.#closing.signal }).catch(() => undefined);
  }
}
