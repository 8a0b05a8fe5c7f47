import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import type { Duplex } from 'node:stream';
import { WrongCall } from '@millrace/host';
import { codeOf, messageOf } from '@millrace/kit';

/** How long a shutdown waits for the last replies to leave. */
const LAST_REPLIES_MILLISECONDS = 2000;
/** Longer than a load balancer's usual minute, which would otherwise meet closed connections. */
const KEEP_ALIVE_MILLISECONDS = 75_000;

export interface Handlers {
  hooks: RequestListener;
  app: RequestListener;
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

const unavailable: RequestListener = (_request, response) => {
  const headers = { 'content-type': 'application/json', 'retry-after': '1', connection: 'close' };
  response.writeHead(503, headers).end('{"error":"The server is starting or stopping."}');
};

/** The one port. Webhooks go round Express, which would take most of their time. */
export class Front {
  #handlers: Handlers | undefined;
  #closed: Promise<unknown> | undefined;
  readonly #http = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MILLISECONDS },
    (request, response) => {
      const handler = request.url?.startsWith('/hooks/')
        ? this.#handlers?.hooks
        : this.#handlers?.app;
      (handler ?? unavailable)(request, response);
    },
  ).on('upgrade', (request, socket, head) => {
    if (this.#handlers) this.#handlers.upgrade(request, socket, head);
    else socket.destroy();
  });

  /** Gives its address. Until `open`, every request gets 503. */
  async listen(host: string, port: number): Promise<string> {
    try {
      await once(this.#http.listen({ host, port, backlog: 4096 }), 'listening');
    } catch (error) {
      const cause =
        codeOf(error) === 'EADDRINUSE' ? 'it is in use. --port picks another.' : messageOf(error);
      throw new WrongCall(`Cannot listen on port ${port} of ${host}: ${cause}`);
    }
    const address = this.#http.address();
    const name = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host;
    const chosen = typeof address === 'object' ? address?.port : port;
    return `http://${name.includes(':') ? `[${name}]` : name}:${chosen}`;
  }

  open(handlers: Handlers): void {
    this.#handlers = handlers;
  }

  /** Requests that are under way go on. */
  refuseNew(): void {
    this.#handlers = undefined;
    this.#closed ??= new Promise((resolve) => this.#http.close(resolve));
  }

  async close(): Promise<void> {
    this.refuseNew();
    const idle = setInterval(() => this.#http.closeIdleConnections(), 10);
    const late = setTimeout(() => this.#http.closeAllConnections(), LAST_REPLIES_MILLISECONDS);
    await this.#closed;
    clearInterval(idle);
    clearTimeout(late);
  }
}
