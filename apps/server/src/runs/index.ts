import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Part, Services } from '../services.ts';
import { historyRoutes } from './history-routes.ts';
import { startRoute } from './start-route.ts';

export interface RunsPart extends Part {
  /** Takes a request to open the WebSocket of live events. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export function createRunsPart(services: Services): RunsPart {
  return {
    routes: [startRoute(services), ...historyRoutes(services)],
    upgrade: (_request, socket) => socket.destroy(),
  };
}
