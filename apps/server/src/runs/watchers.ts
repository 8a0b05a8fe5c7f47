import type { WebSocket } from 'ws';
import type { Caller } from '../access/caller.ts';
import { ApiError } from '../api/api-error.ts';
import type { Core } from '../services.ts';
import {
  EventDigest,
  type LiveEvent,
  MOST_MESSAGE_BYTES,
  messageOfEvents,
} from './event-digest.ts';

export const SEND_INTERVAL = 250;
export const CHECK_INTERVAL = 15_000;
const MOST_UNREAD_BYTES = 4 * MOST_MESSAGE_BYTES;
const CLOSE_CODES = { goingAway: 1001, notAllowed: 1008, failed: 1011, tryAgain: 1013 };

export interface Watcher {
  socket: WebSocket;
  caller: Caller;
  filter: { flow?: string | undefined; run?: string | undefined };
  /** Who it is now. Throws an `ApiError` if it may no longer watch. */
  identify(): Promise<Caller>;
}

/** Sends events to the open sockets. While there are none, events cost nothing. */
export class Watchers {
  readonly #all = new Set<Watcher>();
  readonly #checks = new Set<Promise<void>>();
  #stopSending: (() => void) | undefined;

  constructor(private readonly core: Core) {
    // A watcher reads all afresh when it connects, which makes up for what was lost.
    core.peers.onGap(() => {
      for (const { socket } of this.#all) socket.close(CLOSE_CODES.tryAgain, 'Events were lost.');
    });
  }

  countOf(name: string): number {
    return [...this.#all].filter(({ caller }) => caller.name === name).length;
  }

  add(watcher: Watcher): void {
    this.#all.add(watcher);
    this.#stopSending ??= this.#startSending();
    const { socket } = watcher;
    let hasAnswered = true;
    const stopChecking = this.#every(CHECK_INTERVAL, () => {
      if (!hasAnswered) return socket.terminate();
      hasAnswered = false;
      socket.ping();
      const check = this.#identifyAgain(watcher).then(() => void this.#checks.delete(check));
      this.#checks.add(check);
    });
    socket.on('pong', () => {
      hasAnswered = true;
    });
    // ws closes the socket itself after a frame that is malformed or too long.
    socket.on('error', (error) => this.core.log.debug({ err: error }, 'A watcher was dropped.'));
    socket.on('close', () => {
      stopChecking();
      this.#all.delete(watcher);
      if (this.#all.size > 0) return;
      this.#stopSending?.();
      this.#stopSending = undefined;
    });
  }

  async close(): Promise<void> {
    const closings = [...this.#all].map(({ socket }) => {
      socket.close(CLOSE_CODES.goingAway, 'The server is stopping.');
      // A shutdown does not wait for the other side to agree.
      socket.terminate();
      return new Promise((resolve) => socket.once('close', resolve));
    });
    await Promise.all(closings);
    await Promise.all(this.#checks);
  }

  #startSending(): () => void {
    const digest = new EventDigest(this.core.events);
    const stop = this.#every(SEND_INTERVAL, () => {
      const events = digest.take();
      for (const watcher of this.#all) send(watcher, events);
    });
    return () => {
      stop();
      digest.close();
    };
  }

  async #identifyAgain(watcher: Watcher): Promise<void> {
    try {
      watcher.caller = await watcher.identify();
    } catch (error) {
      if (error instanceof ApiError && error.status === 503) {
        return watcher.socket.close(CLOSE_CODES.tryAgain, error.message);
      }
      if (error instanceof ApiError) {
        return watcher.socket.close(CLOSE_CODES.notAllowed, 'Access has ended.');
      }
      this.core.log.error({ err: error }, 'Could not identify a watcher.');
      watcher.socket.close(CLOSE_CODES.failed, 'The server failed.');
    }
  }

  #every(interval: number, work: () => void): () => void {
    const { clock } = this.core;
    const tick = () => {
      callOff = clock.at(clock.now() + interval, tick);
      work();
    };
    let callOff = clock.at(clock.now() + interval, tick);
    return () => callOff();
  }
}

function send({ socket, caller, filter }: Watcher, events: readonly LiveEvent[]): void {
  if (socket.readyState !== socket.OPEN) return;
  const wanted = events.filter(
    (event) =>
      (filter.flow === undefined || event.flow === filter.flow) &&
      (filter.run === undefined || ('id' in event && event.id === filter.run)) &&
      caller.mayOnFlow(event.flow, 'viewer'),
  );
  if (wanted.length === 0) return;
  if (socket.bufferedAmount > MOST_UNREAD_BYTES) socket.terminate();
  else socket.send(messageOfEvents(wanted));
}
