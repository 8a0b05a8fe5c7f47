import { ADMIN_TOKEN, BUILT_COMMAND } from '@millrace/server/test-server';
import { Cluster } from '@millrace/testing/cluster';
import pg from 'pg';
import { onTestFinished, vi } from 'vitest';

export function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(check, { timeout: 150_000, interval: 100 });
}

/** Its processes end with the current test. If that failed, their warnings are printed. */
export function testCluster(environment: Record<string, string>): Cluster {
  const cluster = new Cluster(BUILT_COMMAND, { MILLRACE_TOKEN: ADMIN_TOKEN, ...environment });
  onTestFinished(async ({ task }) => {
    await cluster.stop();
    if (task.result?.state !== 'fail') return;
    for (const [at, { log, told }] of cluster.members.entries()) {
      const warnings = log.filter(({ level }) => level !== 'info');
      // An outage repeats a few warnings many times.
      const distinct = new Map(warnings.map((entry) => [`${entry.msg} ${entry.run}`, entry]));
      const lines = [...distinct.values()].map((entry) => JSON.stringify(entry));
      console.error([`Process ${at}: ${told}`, ...lines].join('\n'));
    }
  });
  return cluster;
}

/** On a connection of its own, so that it works after a restart. */
export async function query<Row extends pg.QueryResultRow>(
  url: string,
  text: string,
  values: unknown[] = [],
): Promise<Row[]> {
  const client = new pg.Client({ connectionString: url });
  await client.connect();
  try {
    return (await client.query<Row>(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** A connection whose token tells an API which worker is calling. */
export function namedConnection(baseUrl: string, worker: number): Record<string, string> {
  const connection = { type: 'bearer', baseUrl, token: `worker-${worker}` };
  return { MILLRACE_CONNECTION_API: JSON.stringify(connection) };
}
