import type { SqlStore } from '@millrace/store';
import type { Logger } from 'pino';
import type { Access } from './access/access.ts';
import type { Route } from './api/route.ts';
import type { Clock } from './clock.ts';
import type { Copies } from './cluster/copies.ts';
import type { Peers } from './cluster/peers.ts';
import type { Events } from './events.ts';
import type { PublishedFlows } from './flows/published-flows.ts';
import type { Runner } from './runner/runner.ts';
import type { Settings } from './settings.ts';

export interface Core {
  readonly settings: Settings;
  readonly store: SqlStore;
  readonly log: Logger;
  readonly clock: Clock;
  readonly events: Events;
  readonly peers: Peers;
  /** Where people reach the server, without a last slash. Known once it listens. */
  url(): string;
}

export interface ServerCore extends Core {
  readonly copies: Copies;
}

export interface Services extends ServerCore {
  readonly access: Access;
  readonly flows: PublishedFlows;
  readonly runner: Runner;
}

/** One area of the server. */
export interface Part {
  routes: readonly Route[];
  /** Called once the server listens, and before it says that it is ready. */
  start?(): Promise<void>;
  /** Leaves no timer, and no work on the store. */
  stop?(): Promise<void>;
}
