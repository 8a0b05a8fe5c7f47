import { type DatabaseServer, findPostgres, startPostgres } from '@millrace/testing/databases';
import { newSharedStore } from '@millrace/testing/shared-store';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { testServer } from '../test-server.ts';

describe.skipIf(!(await findPostgres()))('two servers on one PostgreSQL', () => {
  let postgres: DatabaseServer;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.stop());

  test("each hears of the other's runs, once", async () => {
    const environment = await newSharedStore(postgres);
    const one = await testServer({ environment });
    await one.publish('echo', { blocks: { row: { type: 'map', with: { fields: { n: '1' } } } } });
    const other = await testServer({ environment });
    const heard: string[] = [];
    other.services.events.on('run', ({ status }) => heard.push(status));

    const { body } = await one.call('POST', '/api/flows/echo/runs', {});

    expect(await other.ended(body.id)).toMatchObject({ status: 'succeeded' });
    await vi.waitFor(() => expect(heard).toEqual(['queued', 'running', 'succeeded']), 10_000);
  });
});
