import { findPostgres } from '@millrace/testing/databases';
import { describe, expect, test, vi } from 'vitest';
import { withTwoServers } from '../cluster/test-servers.ts';
import { testServer } from '../test-server.ts';
import { calling } from './test-flows.ts';

const reading = { blocks: { rows: { type: 'file.read', with: { path: 'a.csv' } } } };

async function noticesOf(server, documents: Record<string, object>) {
  const flows = Object.entries(documents).map(([id, document]) => ({
    id,
    document: { version: 1, ...document },
  }));
  const { body } = await server.call('POST', '/api/import', { flows, publish: true });
  expect(body.error).toBeUndefined();
  return body.flows.map(({ notice }) => notice);
}

test('an embedded store has one disk, and gives no notice', async () => {
  expect(await noticesOf(await testServer(), { reading })).toEqual([undefined]);
});

describe.skipIf(!(await findPostgres()))('on a shared store', () => {
  const twoServers = withTwoServers();

  test('publishing names the blocks that use a local disk, and no others', async () => {
    vi.stubEnv('MILLRACE_CONNECTION_LITE', JSON.stringify({ type: 'sqlite', path: 'a.db' }));
    const [server] = await twoServers();
    const remote = { type: 'file.read', with: { connection: 'bucket', path: 'a.csv' } };
    const fetching = { connection: 'bucket', path: 'a.csv', to: 'b.csv', toConnection: null };
    const mixed = {
      remote,
      fetch: { type: 'file.copy', with: fetching },
      script: { type: 'sql.query', with: { connection: 'warehouse', file: 'a.sql' } },
      lite: { type: 'sql.query', with: { connection: 'lite', sql: 'select 1' } },
    };
    const notices = await noticesOf(server, {
      mixed: { blocks: mixed },
      remote: { blocks: { remote } },
      reading,
      caller: calling('reading'),
    });
    expect(notices).toEqual([
      expect.stringContaining('used by "fetch", "script", "lite".'),
      undefined,
      expect.stringContaining('used by "rows".'),
      expect.stringMatching(/used by "\w+\/rows"\./),
    ]);

    const { revision } = (await server.call('GET', '/api/flows/reading')).body;
    const { body } = await server.call('POST', '/api/flows/reading/publish', { revision });
    expect(body.notice).toBe(notices[2]);
  });
});
