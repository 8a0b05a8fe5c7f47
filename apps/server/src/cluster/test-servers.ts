import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { startPostgres } from '@millrace/testing/databases';
import { newSharedStore } from '@millrace/testing/shared-store';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import { type TestSettings, testServer } from '../test-server.ts';

export const PUBLIC_URL = 'http://127.0.0.1:4000';
const LEASE_SECONDS = 5;

export function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(check, { timeout: 30_000, interval: 50 });
}

/** Starts a PostgreSQL for a suite. Gives a function that starts two servers on a new store. */
export function withTwoServers() {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.stop());

  return async (settings: TestSettings = {}, othersSettings = settings) => {
    const shared = await newSharedStore(postgres, LEASE_SECONDS);
    vi.stubEnv('MILLRACE_KEY', shared.MILLRACE_KEY);
    onTestFinished(() => void vi.unstubAllEnvs());
    async function start(given: TestSettings) {
      const wire = await wireTo(shared.MILLRACE_DATABASE_URL);
      const environment = { ...shared, MILLRACE_DATABASE_URL: wire.url };
      const server = await testServer({ publicUrl: PUBLIC_URL, environment, ...given });
      return { ...server, wire, postgres };
    }
    return Promise.all([start(settings), start(othersSettings)]);
  };
}

/** One server's way to the database, which a test can break. */
async function wireTo(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port) };
  const sockets = new Set<Socket>();
  let isCut = false;
  let awaited: { statement: string; side: 'request' | 'answer' } | undefined;

  function pass(client: Socket): void {
    const database = connect(target);
    let doomed: typeof awaited;
    let losesAnswer = false;
    for (const socket of [client, database]) {
      sockets.add(socket.setNoDelay());
      socket.on('error', () => undefined);
      socket.on('close', () => {
        sockets.delete(socket);
        client.destroy();
        database.destroy();
      });
    }
    client.on('data', (bytes) => {
      if (awaited && bytes.includes(awaited.statement)) [doomed, awaited] = [awaited, undefined];
      if (doomed && bytes.includes('commit\0')) {
        if (doomed.side === 'request') return void client.destroy();
        losesAnswer = true;
      }
      database.write(bytes);
    });
    database.on('data', (bytes) => (losesAnswer ? client.destroy() : client.write(bytes)));
  }

  const server = createServer((client) => (isCut ? client.destroy() : pass(client)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  url.port = `${typeof address === 'object' ? address?.port : ''}`;
  onTestFinished(() => void server.close());
  return {
    url: url.href,
    cut() {
      isCut = true;
      for (const socket of sockets) socket.destroy();
    },
    mend() {
      isCut = false;
    },
    /** Breaks the next transaction with this statement at its COMMIT, or just after. */
    loseCommit(statement: string, side: 'request' | 'answer') {
      awaited = { statement, side };
    },
    hasLost: () => awaited === undefined,
  };
}
