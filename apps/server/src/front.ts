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
    if (request.headers.upgrade?.toLowerCase() !== 'websocket')
      this.#decline(request, socket, head);
    else if (this.#handlers) this.#handlers.upgrade(request, socket, head);
    else socket.destroy();
  });

  constructor() {
    // Their size is limited anyway, and a request that is read again must lose none of them.
    this.#http.maxHeadersCount = 0;
  }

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

  /**
   * Java's client and `curl --http2` offer HTTP/2 with an ordinary request, and Node takes every
   * offer for an upgrade. So the request is read again without it.
   */
  #decline(request: IncomingMessage, socket: Duplex, rest: Buffer): void {
    const { method, url, httpVersion, headersDistinct } = request;
    const headers = Object.entries(headersDistinct)
      .filter(([name]) => name !== 'upgrade')
      .flatMap(([name, values = []]) => values.map((value) => `${name}: ${value}\r\n`));
    const head = `${method} ${url} HTTP/${httpVersion}\r\n${headers.join('')}\r\n`;
    socket.unshift(Buffer.concat([Buffer.from(head, 'latin1'), rest]));
    this.#http.emit('connection', socket);
  }
}
