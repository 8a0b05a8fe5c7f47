import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { z } from '@millrace/kit';
import type { WebSocketServer } from 'ws';
import { ApiError } from '../api/api-error.ts';
import { authorize } from '../api/authorize.ts';
import { defineRoute } from '../api/route.ts';
import { validate } from '../api/validate.ts';
import type { Services } from '../services.ts';
import { Watchers } from './watchers.ts';

const PATH = '/api/events';
export const MOST_SOCKETS_OF_A_CALLER = 50;
/** Watchers have nothing to say. This is as long as a control frame can be. */
const MOST_BYTES_RECEIVED = 125;

const filterSchema = z.strictObject({
  flow: z.string().optional().describe("Only this flow's."),
  run: z.string().optional().describe("Only this run's."),
});

/** Puts the socket in the reference, and answers a request that did not ask to upgrade. */
export const eventsRoute = defineRoute({
  method: 'get',
  path: PATH,
  group: 'Runs',
  summary: 'Open a WebSocket of live events',
  role: 'viewer',
  query: filterSchema,
  status: 101,
  handle({ response }) {
    response.set('upgrade', 'websocket');
    throw new ApiError(426, 'Open this address as a WebSocket.');
  },
});

export class LiveEvents {
  readonly #watchers: Watchers;
  #server: Promise<WebSocketServer> | undefined;
  #isClosed = false;

  constructor(private readonly services: Services) {
    this.#watchers = new Watchers(services);
  }

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    // Node has taken its own listener off the socket.
    socket.on('error', () => socket.destroy());
    this.#accept(request, socket, head).catch((error) => {
      if (error instanceof ApiError) return refuse(socket, error.status, error.message);
      this.services.log.error({ err: error }, 'Could not open a WebSocket.');
      refuse(socket, 500, 'The server failed. Its log says why.');
    });
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#watchers.close();
  }

  async #accept(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    const [path, search] = (request.url ?? '').split('?');
    if (path !== PATH) throw new ApiError(404, `Only ${PATH} takes an upgrade, to a WebSocket.`);
    const query = Object.fromEntries(new URLSearchParams(search));
    const identify = async () => {
      const caller = await this.services.access.identify(request);
      authorize(caller, 'viewer', query.flow);
      return caller;
    };
    const caller = await identify();
    validate(filterSchema, query, 'query');

    this.#server ??= loadServer();
    const server = await this.#server;
    if (this.#isClosed) throw new ApiError(503, 'The server is stopping.');
    if (this.#watchers.countOf(caller.name) >= MOST_SOCKETS_OF_A_CALLER) {
      throw new ApiError(429, `You have ${MOST_SOCKETS_OF_A_CALLER} sockets open. Close one.`);
    }
    server.handleUpgrade(request, stream, head, (socket) =>
      this.#watchers.add({ socket, caller, filter: query, identify }),
    );
  }
}

async function loadServer(): Promise<WebSocketServer> {
  const ws = await import('ws');
  return new ws.WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: MOST_BYTES_RECEIVED,
  });
}

function refuse(socket: Duplex, status: number, error: string): void {
  const body = JSON.stringify({ error });
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'connection: close',
    'content-type: application/json',
    `content-length: ${Buffer.byteLength(body)}`,
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}
