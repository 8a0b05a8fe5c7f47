import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fakeApi, respond } from '@millrace/kit/fake-api';
import { Cluster } from '@millrace/testing/cluster';
import { type DatabaseServer, findPostgres, startPostgres } from '@millrace/testing/databases';
import { newSharedStore } from '@millrace/testing/shared-store';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { BUILT_COMMAND, testServer } from '../../test-server.ts';

const LEASE_SECONDS = 4;
const IDS = Array.from({ length: 12 }, (_, at) => at + 1);
const TOKEN = 'the-token-of-the-api';
/** Makes a part's first page a chunk of its own. */
const BULK = 'x'.repeat(1_100_000);

const eventually = <T>(check: () => T | Promise<T>) =>
  vi.waitFor(check, { timeout: 90_000, interval: 50 });

describe.skipIf(!(await findPostgres()))('a split source on workers', { timeout: 180_000 }, () => {
  let postgres: DatabaseServer;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.stop());

  /** Three parts of two pages each. While the API `holds`, no second page is answered. */
  async function cluster() {
    const api = { holds: false, refuses: false, edition: 'first' };
    const held = new Set<() => void>();
    const { url } = await fakeApi(({ query, headers }) => {
      const ids = IDS.filter((id) => id >= Number(query.from ?? 0) && id <= Number(query.to ?? 99));
      const rows = (from: number, to?: number) =>
        ids.slice(from, to).map((id) => ({ id, edition: api.edition }));
      if (headers.authorization !== `Bearer ${TOKEN}`) return respond(401);
      if (!query.after) return { results: rows(0, 2).map((row) => ({ ...row, BULK })), next: 2 };
      if (api.refuses && !query.to) return respond(400, `No more for ${TOKEN}`);
      return (response) => {
        const answer = () => respond(200, { results: rows(2) })(response);
        if (!api.holds) return answer();
        held.add(answer);
        response.on('close', () => held.delete(answer));
      };
    });
    const environment = {
      ...(await newSharedStore(postgres, LEASE_SECONDS)),
      MILLRACE_CONNECTION_API: JSON.stringify({ type: 'bearer', baseUrl: url, token: TOKEN }),
    };
    const server = await testServer({ environment, takesRuns: false });
    const { files } = server.settings;
    const { database } = server.services.store;
    const list = {
      connection: 'api',
      url: '/rows',
      query: { from: '{{ $part.from }}', to: '{{ $part.to }}', size: '{{ $input.size }}' },
      records: 'results',
      paging: { type: 'cursor', next: 'next', param: 'after' },
      split: { field: 'id', from: 1, to: 13, parts: 3 },
    };
    await server.publish('sync', {
      inputs: { size: { type: 'number', default: 2 } },
      blocks: {
        rows: { type: 'http.list', with: list },
        slim: { type: 'map', from: 'rows', with: { fields: { id: 'id', edition: 'edition' } } },
        save: { type: 'file.write', from: 'slim', with: { path: 'rows.jsonl' } },
      },
    });

    const workers = new Cluster(BUILT_COMMAND, environment);
    onTestFinished(() => workers.stop());
    const startWorker = (parts: number) =>
      workers.addWorker({ flags: ['--files', files, '--parts', `${parts}`] });

    const chunks = () => database.selectFrom('part_chunks').select('data').execute();
    const parts = () => database.selectFrom('parts').selectAll().execute();
    return {
      api,
      held,
      server,
      startWorker,
      start: async (): Promise<string> =>
        (await server.call('POST', '/api/flows/sync/runs', {})).body.id,
      untilHalfRead: (count: number) =>
        eventually(async () => {
          expect(held.size).toBe(count);
          expect(await chunks()).toHaveLength(count);
        }),
      untilClean: () =>
        eventually(async () => expect([...(await parts()), ...(await chunks())]).toEqual([])),
      output: () => readFileSync(join(files, 'rows.jsonl'), 'utf8'),
    };
  }

  const allOf = (edition: string) =>
    IDS.map((id) => `${JSON.stringify({ id, edition })}\n`).join('');

  test("mixes in no page of a part's killed or paused worker", async () => {
    const { api, held, server, startWorker, start, untilHalfRead, untilClean, output } =
      await cluster();
    api.holds = true;
    await startWorker(1);
    const id = await start();
    await untilHalfRead(1);
    const [killed, paused] = await Promise.all([startWorker(1), startWorker(1)]);
    await untilHalfRead(3);
    await eventually(async () =>
      expect((await server.services.runner.fleet()).map(({ parts }) => parts)).toEqual([1, 1, 1]),
    );

    killed.signalAll('SIGKILL');
    paused.signalAll('SIGSTOP');
    Object.assign(api, { holds: false, edition: 'second' });
    for (const answer of held) answer();
    expect(await server.ended(id)).toMatchObject({ status: 'succeeded' });
    paused.signalAll('SIGCONT');

    // The first part's worker lived, so its first page stands.
    expect(output()).toBe(allOf('second').replace('second', 'first').replace('second', 'first'));
    await untilClean();
  });

  test("starts again when the run's worker is killed, and ends that run's parts", async () => {
    const { api, held, server, startWorker, start, untilHalfRead, untilClean, output } =
      await cluster();
    api.holds = true;
    const ofRun = await startWorker(1);
    const id = await start();
    await untilHalfRead(1);
    await startWorker(2);
    await untilHalfRead(3);

    ofRun.signalAll('SIGKILL');
    Object.assign(api, { holds: false, edition: 'second' });

    expect(await server.ended(id)).toMatchObject({ status: 'succeeded' });
    expect(output()).toBe(allOf('second'));
    expect(held.size).toBe(0);
    await untilClean();
  });

  test('ends its parts on a cancel, and fails with the error of a part', async () => {
    const { api, held, server, startWorker, start, untilHalfRead, untilClean } = await cluster();
    api.holds = true;
    await startWorker(4);
    const id = await start();
    await untilHalfRead(3);
    await server.call('POST', `/api/runs/${id}/cancel`, {});
    expect(await server.ended(id)).toMatchObject({ status: 'cancelled' });
    await eventually(() => expect(held.size).toBe(0));
    await untilClean();

    Object.assign(api, { holds: false, refuses: true });
    const failed = await server.ended(await start());
    expect(failed.error).toMatch(
      /^Block "rows" failed: Page 2: .* 400. Reply: No more for \*\*\*$/,
    );
    await untilClean();
  });
});
