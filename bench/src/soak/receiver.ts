import { once } from 'node:events';
import { createServer } from 'node:http';
import { freeOrigin } from '@millrace/testing/programs';

export interface Receiver {
  url: string;
  /** Ids of the calls that were sent, and of which no run has told yet. */
  awaited: Set<string>;
  close(): void;
}

/** History is pruned, so it cannot prove that a call ran. A request from its run does. */
export async function startReceiver(): Promise<Receiver> {
  const url = await freeOrigin();
  const awaited = new Set<string>();
  const server = createServer((request, response) => {
    awaited.delete(request.url?.slice(1) ?? '');
    response.writeHead(204).end();
  });
  const { port, hostname } = new URL(url);
  await once(server.listen(Number(port), hostname), 'listening');
  return { url, awaited, close: () => server.close().closeAllConnections() };
}
