import type { ServerResponse } from 'node:http';
import { fakeApi, respond } from '@millrace/kit/fake-api';
import { testServer } from '@millrace/server/test-server';
import type { MemberOptions } from '@millrace/testing/cluster';
import type { DatabaseServer } from '@millrace/testing/databases';
import { newSharedStore } from '@millrace/testing/shared-store';
import { expect } from 'vitest';
import { eventually, namedConnection, query, testCluster } from './rig.ts';

export const LEASE_SECONDS = 4;

/** A server in this process that takes no runs, workers in others, and an API that makes runs wait. */
export async function workersRig(
  postgres: DatabaseServer,
  count: number,
  given: MemberOptions = {},
) {
  const held: ServerResponse[] = [];
  let isOpen = false;
  const api = await fakeApi(() => (isOpen ? {} : (response) => void held.push(response)));
  const shared = await newSharedStore(postgres, LEASE_SECONDS);
  const cluster = testCluster({ ...shared, MILLRACE_WORKERS: '1' });
  const environmentOf = (worker: number) => ({
    ...namedConnection(api.url, worker),
    ...given.environment,
  });
  const addWorker = (own: Record<string, string> = {}) =>
    cluster.addWorker({
      ...given,
      environment: { ...environmentOf(cluster.members.length), ...own },
    });
  const [server, ...workers] = await Promise.all([
    testServer({ takesRuns: false, environment: { ...shared, ...environmentOf(-1) } }),
    ...Array.from({ length: count }, () => addWorker()),
  ]);

  const events: string[] = [];
  server.services.events.on('run', ({ id, status }) => events.push(`${id} ${status}`));
  return {
    ...{ server, workers, addWorker },
    /** A block that waits until `open`. */
    ask: { type: 'http.request', with: { connection: 'api', url: '/' } },
    /** Resolves once just so many requests have come, and gives the token of each one's worker. */
    asked: (times: number) =>
      eventually(() => {
        expect(api.requests).toHaveLength(times);
        return api.requests.map(({ headers }) => headers.authorization);
      }),
    open() {
      isOpen = true;
      for (const response of held) respond(200, {})(response);
    },
    async start(flow: string, body: object = {}): Promise<string> {
      const started = await server.call('POST', `/api/flows/${flow}/runs`, body);
      expect(started.status, started.text).toBe(202);
      return started.body.id;
    },
    statusesHeard: (id: string) =>
      events.filter((event) => event.startsWith(id)).map((event) => event.split(' ')[1]),
    inStore: (text: string) => query(shared.MILLRACE_DATABASE_URL, text),
  };
}
