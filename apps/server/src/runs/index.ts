import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Part, Services } from '../services.ts';

export interface RunsPart extends Part {
  /** Takes a request to open the WebSocket of live events. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export function createRunsPart(_services: Services): RunsPart {
  return { routes: [], upgrade: (_request, socket) => socket.destroy() };
}
