import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { testServer } from '@millrace/server/test-server';
import { type DatabaseServer, findPostgres, startPostgres } from '@millrace/testing/databases';
import { newSharedStore } from '@millrace/testing/shared-store';
import { findMinio, startS3Server } from '@millrace/testing/storage';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { query, testCluster } from './rig.ts';

const hasMinio = (await findMinio()) !== undefined;

describe.skipIf(!(await findPostgres()))('parts on worker processes', { timeout: 180_000 }, () => {
  let postgres: DatabaseServer;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.stop());

  /** Two workers, with the connection `source`. */
  async function workersWith(connection: object) {
    const shared = await newSharedStore(postgres);
    const environment = { ...shared, MILLRACE_CONNECTION_SOURCE: JSON.stringify(connection) };
    const server = await testServer({ environment, takesRuns: false });
    const { files } = server.settings;
    const cluster = testCluster(environment);
    await Promise.all([1, 2].map(() => cluster.addWorker({ flags: ['--files', files] })));
    const inStore = (text: string) => query(shared.MILLRACE_DATABASE_URL, text);
    await inStore(`
      create table parts_read (id text);
      create function record_part() returns trigger language plpgsql as $$ begin
        insert into parts_read values (new.id); return null; end $$;
      create trigger record_part after update of chunks on parts
        for each row execute function record_part()`);

    async function run(id: string, blocks: object): Promise<void> {
      await server.publish(id, { blocks });
      const started = await server.call('POST', `/api/flows/${id}/runs`, {});
      expect(await server.ended(started.body.id)).toMatchObject({ status: 'succeeded' });
    }
    return {
      run,
      partsRead: async () => (await inStore('select id from parts_read')).length,
      /** Gives the lines of all that this flow has read so far. */
      async read(id: string, type: string, settings: object): Promise<string[]> {
        const path = `${id}.jsonl`;
        await run(id, {
          rows: { type, with: { connection: 'source', ...settings } },
          save: { type: 'file.write', from: 'rows', with: { path, mode: 'append' } },
        });
        return readFileSync(join(files, path), 'utf8').trim().split('\n');
      },
    };
  }

  test('a query gives the rows of a whole read, with every digit', async () => {
    await query(
      postgres.url,
      `create table public.items as
       select nullif(n, 1)::bigint + 9007199254740000 as id, n / 7.0 as price, '\\x00ff'::bytea as raw,
         timestamptz '2024-01-01' + n * interval '1.000001 s' as at, jsonb_build_object('2', n) as more
       from generate_series(1, 3000) n`,
    );
    const { read, partsRead } = await workersWith({ type: 'postgres', url: postgres.url });
    const sql = 'select * from public.items order by at';
    const split = { field: 'id', from: '9007199254740100', to: '9007199254742900', parts: 6 };
    const inParts = await read('split', 'sql.query', { sql, split });
    expect(await partsRead()).toBe(6);
    expect(inParts).toHaveLength(3000);
    expect(inParts).toEqual(await read('whole', 'sql.query', { sql }));
  });

  test.skipIf(!hasMinio)('files take the first spelling, and are read once', async () => {
    const s3 = await startS3Server();
    onTestFinished(() => s3.stop());
    const { run, read, partsRead } = await workersWith(s3.connection);
    function put(...numbers: number[]) {
      const blocks = numbers.flatMap((n) => {
        const rows = [{ [n === 1 ? 'Order ID' : 'order_id']: n }];
        const file = { connection: 'source', path: `${n}.csv` };
        return [
          [`rows${n}`, { type: 'records', with: { rows } }],
          [`save${n}`, { type: 'file.write', from: `rows${n}`, with: file }],
        ];
      });
      return run(`put-${numbers[0]}`, Object.fromEntries(blocks));
    }
    const settings = { path: '*.csv', incremental: true, split: { parts: 3 } };
    const lines = [1, 2, 3, 4, 5].map((n) => `{"Order ID":"${n}"}`);

    await put(1, 2, 3);
    expect(await read('split', 'file.read', settings)).toEqual(lines.slice(0, 3));
    await put(4, 5);
    expect(await read('split', 'file.read', settings)).toEqual(lines);
    expect(await partsRead()).toBe(5);
  });
});
