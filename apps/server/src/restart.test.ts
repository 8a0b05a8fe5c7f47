import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fakeApi, neverAnswer } from '@millrace/kit/fake-api';
import { startSampleApi } from '@millrace/sample-api';
import { openStore } from '@millrace/store';
import { temporaryFolder } from '@millrace/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serverProcess } from './test-process.ts';

type Server = Awaited<ReturnType<typeof serverProcess>>;

const CALLERS = 32;
const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 50_000, interval: 20 });
const hook = (settings = {}) => ({ call: { type: 'webhook', auth: 'none', ...settings } });
const row = { type: 'map', with: { fields: { n: 'body.n' } } };
const save = { type: 'file.write', from: 'row', with: { path: 'out.csv', mode: 'append' } };

function linesOf(folder: string): string[] {
  const path = join(folder, 'files/out.csv');
  return existsSync(path) ? readFileSync(path, 'utf8').trim().split('\n').slice(1) : [];
}

/** Calls without pause, and kills the server once `wanted` calls have had a 2xx. */
async function callAndKill(server: Server, first: number, wanted: number) {
  const runs = new Map<number, string | null>();
  let next = first;
  let killed: Promise<unknown> | undefined;
  async function keepCalling(): Promise<void> {
    for (;;) {
      const n = next++;
      const answer = await server.call('POST', '/hooks/calls', { n }, {}).catch(() => undefined);
      if (!answer) return;
      expect(answer.status, answer.text).toBeLessThan(300);
      runs.set(n, answer.headers.get('x-millrace-run'));
      if (runs.size >= wanted) killed ??= server.stop('SIGKILL');
    }
  }
  await Promise.all(Array.from({ length: CALLERS }, keepCalling));
  await killed;
  return runs;
}

test('SIGKILL under load loses no call that was answered directly', async () => {
  const folder = temporaryFolder();
  const server = await serverProcess(folder);
  await server.publish('calls', {
    triggers: hook(),
    blocks: { row, reply: { type: 'respond', from: 'row' } },
  });
  const runs = await callAndKill(server, 0, 2000);

  const store = await openStore(join(folder, '.millrace'));
  onTestFinished(() => store.close());
  const rows = await store.database.selectFrom('runs').select(['id', 'status', 'record']).execute();
  const stored = new Map(
    rows.map(({ id, status, record }) => [id, [status, JSON.parse(record ?? '').body.n]]),
  );
  for (const [n, id] of runs) expect(stored.get(id ?? '')).toEqual(['succeeded', n]);
  const again = await serverProcess(folder);
  expect((await again.call('GET', '/api/runs?flow=calls')).body.total).toBeGreaterThanOrEqual(
    rows.length,
  );
});

test.each([
  { kind: 'a run each', settings: {}, reply: {}, wanted: 60 },
  {
    kind: 'answered after the commit',
    settings: {},
    reply: { reply: { type: 'respond', from: 'row' } },
    wanted: 25,
  },
  { kind: 'in batches', settings: { batch: { count: 40, seconds: 0.2 } }, reply: {}, wanted: 1000 },
])('calls reach a file once through SIGKILLs: $kind', async ({ settings, reply, wanted }) => {
  const folder = temporaryFolder();
  const accepted: string[] = [];
  for (const round of [0, 1, 2]) {
    const server = await serverProcess(folder);
    await server.publish('calls', { triggers: hook(settings), blocks: { row, save, ...reply } });
    const before = linesOf(folder).length;
    if (round > 0 && !('reply' in reply))
      await eventually(() =>
        expect(linesOf(folder).length).toBeGreaterThanOrEqual(
          Math.min(before + 1, accepted.length),
        ),
      );
    accepted.push(...[...(await callAndKill(server, round * 1e6, wanted)).keys()].map(String));
  }

  const server = await serverProcess(folder);
  await eventually(async () => {
    const { body } = await server.call('GET', '/api/runs?status=queued,running,failed');
    expect(body.runs).toEqual([]);
  });
  const lines = new Set(linesOf(folder));
  expect(lines.size).toBe(linesOf(folder).length);
  expect(accepted.filter((n) => !lines.has(n))).toEqual([]);
});

test('a sync that is killed resumes under the same id', async () => {
  const api = await startSampleApi({ rows: 6000, latency: 50 });
  onTestFinished(() => api.close());
  const served = async () => JSON.parse(await (await fetch(`${api.url}/_stats`)).text()).served;
  const folder = temporaryFolder();
  const server = await serverProcess(folder);
  const paging = { type: 'cursor', next: 'paging.next', param: 'after' };
  await server.publish('sync', {
    blocks: {
      list: {
        type: 'http.list',
        with: { url: `${api.url}/companies`, query: { limit: 100 }, records: 'results', paging },
      },
      row: { type: 'map', from: 'list', with: { fields: { id: 'id' } } },
      save,
    },
  });
  const { id } = (await server.call('POST', '/api/flows/sync/runs', {})).body;
  await eventually(async () => expect(await served()).toBeGreaterThan(4000));
  await server.stop('SIGKILL');

  const run = await (await serverProcess(folder)).ended(id);
  expect(run).toMatchObject({
    status: 'succeeded',
    report: { notes: [expect.stringContaining('Resumed')] },
  });
  expect(linesOf(folder)).toEqual(api.companies().map((company) => String(company.id)));
  expect(await served()).toBeLessThan(9000);
});

test('SIGTERM lets a run end and answer, and keeps the queue for the next start', async () => {
  const folder = temporaryFolder();
  const server = await serverProcess(folder);
  const pause = { type: 'wait', from: 'row', with: { seconds: 1 } };
  await server.publish('calls', {
    triggers: hook(),
    blocks: { row, save, pause, reply: { type: 'respond', from: 'pause' } },
  });
  const count = async (status: string) =>
    (await server.call('GET', `/api/runs?status=${status}`)).body.total;
  const first = server.call('POST', '/hooks/calls', { n: 1 }, {});
  await eventually(async () => expect(await count('running')).toBe(1));
  const second = server.call('POST', '/hooks/calls', { n: 2 }, {});
  await eventually(async () => expect(await count('queued')).toBe(1));

  expect(await server.stop('SIGTERM')).toBe(0);
  expect([(await first).text, (await second).status, linesOf(folder)]).toEqual([
    '{"n":1}',
    202,
    ['1'],
  ]);
  await (await serverProcess(folder)).ended((await second).body.runId);
  expect(linesOf(folder)).toEqual(['1', '2']);
});

test('a run that outlasts the drain goes on at the next start, without its committed stage', async () => {
  const api = await fakeApi([neverAnswer, {}]);
  const folder = temporaryFolder();
  const server = await serverProcess(folder, '--drain', '0');
  const tell = { type: 'http.request', after: ['save'], with: { url: api.url } };
  await server.publish('calls', { triggers: hook(), blocks: { row, save, tell } });
  const { runId } = (await server.call('POST', '/hooks/calls', { n: 1 }, {})).body;
  await eventually(() => expect(api.requests).toHaveLength(1));
  expect(await server.stop('SIGTERM')).toBe(0);

  const run = await (await serverProcess(folder)).ended(runId);
  expect(run).toMatchObject({ status: 'succeeded', report: { blocks: { save: { out: 1 } } } });
  expect([api.requests.length, linesOf(folder)]).toEqual([2, ['1']]);
});

test('a stuck worker does not outlive its server', async () => {
  const folder = temporaryFolder();
  const server = await serverProcess(folder);
  const spin = {
    type: 'map',
    with: {
      value: `$contains($pad('', 2000000, 'a'), $pad($pad('b', 500000, 'a'), -1000000, 'a'))`,
    },
  };
  await server.publish('stuck', { blocks: { spin } });
  await server.call('POST', '/api/flows/stuck/runs', {});
  await eventually(async () =>
    expect((await server.call('GET', '/api/runs?status=running')).body.total).toBe(1),
  );
  await sleep(200);
  await server.stop('SIGKILL');

  const store = await openStore(join(folder, '.millrace'));
  onTestFinished(() => store.close());
  await eventually(async () =>
    expect(await store.runs.list({ limit: 1 })).toMatchObject([{ status: 'queued' }]),
  );
});

test('a second server on one home, or on one port, is refused', async () => {
  const folder = temporaryFolder();
  const { url, told } = await serverProcess(folder);
  await expect(serverProcess(folder)).rejects.toThrow(/exited with 2: Another server is using/);
  await expect(serverProcess(temporaryFolder(), '--port', new URL(url).port)).rejects.toThrow(
    /it is in use/,
  );
  expect(told()).toContain(`${url}/setup#token=`);
});
