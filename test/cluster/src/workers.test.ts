import { fakeApi, respond } from '@millrace/kit/fake-api';
import { BUILT_COMMAND } from '@millrace/server/test-server';
import { enqueue } from '@millrace/store/server/enqueue';
import { SqlQueue } from '@millrace/store/server/queue';
import { Cluster } from '@millrace/testing/cluster';
import { type DatabaseServer, findPostgres, startPostgres } from '@millrace/testing/databases';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { eventually, query } from './rig.ts';
import { workersRig } from './workers-rig.ts';

const row = { type: 'map', with: { fields: { n: '1' } } };
const CLOCK_LAG = 300;
const SLOW_CLOCK = `const { now } = Date; Date.now = () => now() - ${CLOCK_LAG};`;

test('a worker, or a server that takes no runs, needs a shared store', async () => {
  const cluster = new Cluster(BUILT_COMMAND, { MILLRACE_DATABASE_URL: '' });
  onTestFinished(() => cluster.stop());
  await expect(cluster.addWorker()).rejects.toThrow('2: A worker needs MILLRACE_DATABASE_URL');
  const server = cluster.addServer({ environment: { MILLRACE_NO_RUNS: '1' } });
  await expect(server).rejects.toThrow('2: --no-runs needs MILLRACE_DATABASE_URL');
  await cluster.addServer({ environment: { MILLRACE_NO_RUNS: 'false' } });
});

describe.skipIf(!(await findPostgres()))('workers on one PostgreSQL', () => {
  let postgres: DatabaseServer;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.stop());

  test("share a flow's runs within its concurrency, and keep no other flow waiting", async () => {
    const { server, ask, asked, open, start } = await workersRig(postgres, 2);
    await server.publish('asks', { concurrency: 6, blocks: { ask } });
    await server.publish('other', { blocks: { row } });
    const ids: string[] = [];
    for (let count = 0; count < 12; count++) ids.push(await start('asks'));

    expect(new Set(await asked(6)).size).toBe(2);
    expect(await server.ended(await start('other'))).toMatchObject({ status: 'succeeded' });
    const { body } = await server.call('GET', '/api/runs?flow=asks&status=running');
    expect(body.runs.map(({ id }: { id: string }) => id).sort()).toEqual(ids.slice(0, 6));
    await eventually(async () => {
      const fleet = await server.services.runner.fleet();
      expect(fleet.map(({ role }) => role)).toEqual(['worker', 'worker']);
      expect(fleet.reduce((sum, { running }) => sum + running, 0)).toBe(6);
    });

    // Even a run that was wrongly delivered cannot be claimed.
    const { database, presence } = server.services.store;
    const late = { id: ids[6] ?? '', flow: 'asks' };
    const limits = { concurrency: 6, now: Date.now() };
    expect(await new SqlQueue(database, presence).claim(late, limits)).toBeUndefined();

    open();
    for (const id of ids) expect(await server.ended(id)).toMatchObject({ status: 'succeeded' });
    await asked(12);
  });

  /** Its processes sign in under a role of their own, as a superuser has no limit. */
  async function limitedRig(role: string) {
    const url = Object.assign(new URL(postgres.url), { username: role });
    await query(postgres.url, `create role ${role} login createdb password '${url.password}'`);
    const rig = await workersRig({ ...postgres, url: url.href }, 1);
    const { pathname } = new URL(rig.server.services.store.shared?.url ?? '');
    const asAdmin = (text: string) => query(new URL(pathname, postgres.url).href, text);
    const limitTo = (count: number) => asAdmin(`alter role ${role} connection limit ${count}`);
    return { ...rig, limitTo, inStore: asAdmin };
  }

  test('wait while the database has no connection to spare', async () => {
    const { server, workers, start, limitTo } = await limitedRig('for_runs');
    await server.publish('job', { blocks: { row } });

    await limitTo(0);
    const id = await start('job');
    // More often than a run may lose its worker.
    await eventually(() => {
      const refused = workers[0]?.log.filter(({ output }) => /too many conn/.test(`${output}`));
      expect(refused?.length).toBeGreaterThan(5);
    });
    await limitTo(-1);
    expect(await server.ended(id)).toMatchObject({ status: 'succeeded' });
  });

  test('wait to offer and to read parts while it has none', { timeout: 240_000 }, async () => {
    const { server, start, ask, asked, open, limitTo, inStore } = await limitedRig('for_parts');
    const api = await fakeApi([[{ id: 1 }]]);
    const split = { field: 'id', from: 1, to: 3, parts: 2 };
    const list = { url: api.url, query: { from: '{{ $part.from }}', to: '{{ $part.to }}' }, split };
    await server.publish('job', {
      blocks: { ask, rows: { type: 'http.list', after: ['ask'], with: list } },
    });
    const id = await start('job');
    await asked(1);

    await limitTo(0);
    open();
    await eventually(async () =>
      expect(await inStore('select from millrace.parts')).not.toEqual([]),
    );
    // As if each had met a full database more often than a part may lose its worker.
    await inStore('update millrace.parts set try = 20, excused = 20');
    await limitTo(-1);
    expect(await server.ended(id)).toMatchObject({ status: 'succeeded' });
  });

  test('find a run that nobody offered, a batch that has come due, and a new sub-flow', async () => {
    const { server, start } = await workersRig(postgres, 1);
    const triggers = { call: { type: 'webhook', auth: 'none', batch: { count: 9, seconds: 1 } } };
    await server.publish('gathers', { triggers, blocks: { row } });
    const run = { id: 'unoffered', flow: 'gathers', version: 1, mode: 'full' } as const;
    await enqueue(server.services.store.database, { ...run, trigger: 'manual' });
    expect(await server.ended(run.id)).toMatchObject({ status: 'succeeded' });

    const { body } = await server.call('POST', '/hooks/gathers', {}, {});
    expect(await server.ended(body.runId)).toMatchObject({ status: 'succeeded' });

    const api = await fakeApi([{}]);
    const inner = (path: string) => ({
      blocks: { tell: { type: 'http.request', with: { url: api.url + path } } },
    });
    await server.publish('inner', inner('/old'));
    await server.publish('outer', {
      blocks: { call: { type: 'flow.call', with: { flow: 'inner' } } },
    });
    await server.ended(await start('outer'));
    await server.publish('inner', inner('/new'));
    await server.ended(await start('outer'));
    expect(api.requests.map(({ target }) => target)).toEqual(['/old', '/new']);
  });

  test('show progress, and cancel a run even if the message is lost', async () => {
    const { server, ask, asked, start, inStore } = await workersRig(postgres, 1);
    await server.publish('asks', { blocks: { row, ask: { ...ask, from: 'row' } } });
    const [told, untold] = [await start('asks'), await start('asks')];
    await asked(2);
    await eventually(() => expect(server.services.runner.progressOf(told)?.row?.out).toBe(1));

    await server.call('POST', `/api/runs/${told}/cancel`);
    expect(await server.ended(told)).toMatchObject({ status: 'cancelled' });
    await eventually(() => expect(server.services.runner.progressOf(told)).toBeUndefined());
    await inStore(`update runs set cancel_asked = 1 where id = '${untold}'`);
    expect(await server.ended(untold)).toMatchObject({ status: 'cancelled' });
  });

  test('keep to one rate budget, and refresh a rotating token once, though clocks differ', async () => {
    const [requests, seconds] = [10, 1];
    const times: number[] = [];
    const api = await fakeApi(({ target, body }) => {
      if (target !== '/token') return { call: times.push(Date.now()) };
      const isFirst = new URLSearchParams(body).get('refresh_token') === 'first';
      const tokens = { access_token: 'granted', refresh_token: 'second', expires_in: 3600 };
      return isFirst ? tokens : respond(400, { error: 'invalid_grant' });
    });
    const crm = JSON.stringify({
      ...{ type: 'oauth2-refresh', baseUrl: api.url, tokenUrl: `${api.url}/token` },
      ...{ clientId: 'client', refreshToken: 'first', rateLimit: { requests, seconds } },
    });
    const environment = { MILLRACE_CONNECTION_CRM: crm };
    const { server, ask, asked, open, start, addWorker } = await workersRig(postgres, 1, {
      environment,
    });
    await addWorker({
      NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(SLOW_CLOCK)}`,
    });
    const call = { type: 'http.request', from: 'ask', with: { connection: 'crm', url: '/call' } };
    await server.publish('calls', { blocks: { ask, call } });
    const ids: string[] = [];
    for (let count = 0; count < 16; count++) ids.push(await start('calls'));
    expect(new Set(await asked(16)).size).toBe(2);

    const openedAt = Date.now();
    open();
    for (const id of ids) expect(await server.ended(id)).toMatchObject({ status: 'succeeded' });
    expect(api.requests.filter(({ target }) => target === '/token')).toHaveLength(1);
    // A busy machine can only make a request later than its turn. Turns start on the slow clock.
    const turnOf = (at: number) => openedAt - CLOCK_LAG + (at * seconds * 1000) / requests;
    expect(times).toHaveLength(16);
    expect(times.filter((time, at) => time < turnOf(at - 1))).toEqual([]);
  });
});
