import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import pg from 'pg';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { type DatabaseServer, startPostgres } from '../../../testing/src/databases.ts';
import { temporaryFolder } from '../../../testing/src/index.ts';
import { openStore } from '../open.ts';
import type { SharedDatabase } from '../shared-database.ts';

export { findPostgres } from '../../../testing/src/databases.ts';

/** Starts a server for the current suite, and gives a function that makes a database on it. */
export function postgresForSuite(): (options?: string) => Promise<SharedDatabase> {
  let server: DatabaseServer;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.stop());
  return async (options = '') => {
    const name = `store_${randomBytes(6).toString('hex')}`;
    await asAdmin(server, `create database ${name} ${options}`);
    const key = randomBytes(32).toString('base64');
    return { url: new URL(name, server.url).href, leaseSeconds: 30, key };
  };
}

export async function asAdmin({ url }: { url: string }, statement: string): Promise<unknown[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

/** As another machine would, with a home of its own. It is closed when the test ends. */
export async function joinStore(shared: SharedDatabase) {
  const store = await openStore(temporaryFolder(), shared);
  onTestFinished(() => store.close());
  return store;
}

/** A network on loopback between a store and its database, which a test can break. */
export async function networkTo(shared: SharedDatabase) {
  const url = new URL(shared.url);
  const target = { host: url.hostname, port: Number(url.port) };
  const sockets = new Set<Socket>();
  let state: 'up' | 'down' | 'silent' = 'up';
  function carry(from: Socket, to: Socket): void {
    sockets.add(from);
    from.on('data', (bytes) => state === 'up' && to.write(bytes));
    from.on('error', () => undefined).on('close', () => state === 'silent' || to.destroy());
  }
  const relay = createServer((near) => {
    if (state === 'down') return near.destroy();
    const far = connect(target);
    carry(near, far);
    return carry(far, near);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  function become(next: typeof state): void {
    state = next;
    if (next !== 'silent') for (const socket of sockets) socket.destroy();
  }
  onTestFinished(() => {
    become('down');
    relay.close();
  });
  const address = relay.address();
  if (typeof address === 'object' && address) url.port = `${address.port}`;
  return { shared: { ...shared, url: url.href }, become };
}
