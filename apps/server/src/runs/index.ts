import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Part, Services } from '../services.ts';
import { controlRoutes } from './control-routes.ts';
import { historyRoutes } from './history-routes.ts';
import { eventsRoute, LiveEvents } from './live-events.ts';
import { logRoute } from './log-route.ts';
import { rejectRoutes } from './reject-routes.ts';
import { startRoute } from './start-route.ts';

export interface RunsPart extends Part {
  /** Takes a request to open the WebSocket of live events. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export function createRunsPart(services: Services): RunsPart {
  const live = new LiveEvents(services);
  return {
    routes: [
      startRoute(services),
      ...historyRoutes(services),
      logRoute(services),
      ...controlRoutes(services),
      eventsRoute,
      ...rejectRoutes(services),
    ],
    upgrade: (request, socket, head) => live.upgrade(request, socket, head),
    stop: () => live.close(),
  };
}
