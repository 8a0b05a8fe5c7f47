import type { Database } from '@millrace/store';
import { findRunRows } from '@millrace/store/server/run-details';
import { historyPage } from '@millrace/store/server/run-history';
import { addPastRuns } from '@millrace/store/server/test-history';
import { queryPlansOf } from '@millrace/store/server/test-plans';
import { openTestStore } from '@millrace/testing';
import { expect, test } from 'vitest';
import { testServer } from '../test-server.ts';
import { limitedOperator, pastRuns, type TestServer } from './test-runs.ts';

const START = Date.now() - 3_600_000;
const at = (milliseconds: number) => new Date(START + milliseconds).toISOString();

/** Of 36 kinds, with 20 to a millisecond, and ids that say nothing of the time. */
const RUNS = Array.from({ length: 600 }, (_, index) => ({
  id: `run-${String((index * 379) % 600).padStart(3, '0')}`,
  started_at: at(index % 30),
  flow: `flow-${Math.floor(index / 7) % 4}`,
  status: (['succeeded', 'failed', 'warned'] as const)[Math.floor(index / 11) % 3] ?? 'failed',
  trigger: ['webhook', 'schedule', 'manual'][Math.floor(index / 13) % 3] ?? '',
}));

type Run = (typeof RUNS)[number];

const NEWEST_FIRST = RUNS.toSorted((a, b) => (a.started_at + a.id < b.started_at + b.id ? 1 : -1));

async function allPages(server: TestServer, query: string) {
  const ids: string[] = [];
  const totals = new Set<number>();
  for (let cursor = ''; ; ) {
    const { body } = await server.call('GET', `/api/runs?limit=17&${query}${cursor}`);
    ids.push(...body.runs.map(({ id }: Run) => id));
    totals.add(body.total);
    if (body.next === null) return { ids, totals: [...totals] };
    cursor = `&cursor=${body.next}`;
  }
}

test.each<[string, string, (run: Run) => boolean]>([
  ['no filter', '', () => true],
  ['a flow', 'flow=flow-2', ({ flow }) => flow === 'flow-2'],
  ['two statuses', 'status=failed,warned', ({ status }) => status !== 'succeeded'],
  ['a trigger', 'trigger=manual', ({ trigger }) => trigger === 'manual'],
  [
    'a period and a status',
    `since=${at(5)}&until=${at(20)}&status=failed`,
    ({ started_at, status }) => started_at >= at(5) && started_at < at(20) && status === 'failed',
  ],
  ['a flow with no runs', 'flow=other&since=2020-01-01', () => false],
])('pages give each run once, newest first, with %s', async (_name, query, matches) => {
  const server = await testServer();
  await addPastRuns(server.services.store.database, RUNS);
  const ids = NEWEST_FIRST.filter(matches).map(({ id }) => id);
  expect(await allPages(server, query)).toEqual({ ids, totals: [ids.length] });
});

test('pages are whole when hundreds of flows share one millisecond', async () => {
  const server = await testServer();
  const runs = RUNS.slice(0, 300).map(({ id }, index) => ({
    id,
    flow: `flow-${index}`,
    started_at: at(0),
  }));
  await addPastRuns(server.services.store.database, runs);
  const ids = runs.map(({ id }) => id).sort();
  expect((await allPages(server, '')).ids).toEqual(ids.toReversed());
});

test('a total is exact, but over a period it stops at 10,000 and says so', async () => {
  const { call, services } = await testServer();
  await addPastRuns(services.store.database, pastRuns('run', 10_005, START));
  const totalOf = async (query: string) => (await call('GET', `/api/runs?${query}`)).body;
  expect(await totalOf('')).toMatchObject({ total: 10_005, isTotalCapped: false });
  expect(await totalOf(`since=${at(0)}`)).toMatchObject({ total: 10_000, isTotalCapped: true });
  expect(await totalOf(`since=${at(5)}`)).toMatchObject({ total: 10_000, isTotalCapped: false });
});

test.each([
  ['status=done', 'status'],
  ['since=yesterday', 'Write a date or a time'],
  ['since=2026-03-01T06:00:00', 'Write a date or a time'],
  ['limit=101', 'limit'],
  ['cursor=7', 'The cursor is not'],
  ['flwo=job', 'flwo'],
])('%s is refused', async (query, cause) => {
  const { status, body } = await (await testServer()).call('GET', `/api/runs?${query}`);
  expect(status).toBe(400);
  expect(body.error).toContain(cause);
});

test("runs are hidden from, and cannot be changed by, those without the flow's role", async () => {
  const server = await testServer();
  await addPastRuns(server.services.store.database, [
    ...pastRuns('secret', 3, START, { flow: 'secret', status: 'failed' }),
    ...pastRuns('watched', 1, START, { flow: 'watched', status: 'failed' }),
  ]);
  const { call } = await limitedOperator(server);

  for (const query of ['', `since=${at(0)}`]) {
    const { body } = await call('GET', `/api/runs?${query}`);
    expect(body).toMatchObject({ total: 1, runs: [{ id: 'watched-0000' }] });
  }
  expect((await call('GET', '/api/runs?flow=secret')).body).toMatchObject({ total: 0, runs: [] });
  for (const part of ['', '/logs']) {
    expect((await call('GET', `/api/runs/secret-0000${part}`)).status).toBe(404);
    expect((await call('GET', `/api/runs/watched-0000${part}`)).status).toBe(200);
  }
  for (const action of ['cancel', 'retry', 'resume']) {
    expect((await call('POST', `/api/runs/secret-0000/${action}`)).status).toBe(404);
    expect((await call('POST', `/api/runs/watched-0000/${action}`)).status).toBe(403);
  }
});

test('every listing reaches runs through the index of kinds, with its bounds', async () => {
  const { database } = await openTestStore();
  await addPastRuns(database, RUNS);
  const after = { started_at: at(15), id: 'run-300' };
  const plans = await queryPlansOf(database, async (watched: Database) => {
    await historyPage(watched, { since: at(1) }, 50);
    await historyPage(watched, { flow: 'flow-1', statuses: ['failed'], until: at(20) }, 50, after);
    await historyPage(watched, { triggers: ['manual'] }, 50, after);
  });
  const onRuns = plans.filter((step) => /^(SCAN|SEARCH) runs\b/.test(step));
  expect(onRuns.length).toBeGreaterThan(5);
  for (const step of onRuns) {
    expect(step).toMatch(
      /INDEX runs_by_kind \(flow=\? AND status=\? AND trigger=\? AND started_at/,
    );
  }
});

test('whole rows are found by flow, or by the start of an id', async () => {
  const { database } = await openTestStore();
  await addPastRuns(database, RUNS);
  const idsOf = async (filter: Parameters<typeof findRunRows>[1]) =>
    (await findRunRows(database, filter)).map(({ id }) => id);
  expect(await idsOf({ limit: 550 })).toEqual(NEWEST_FIRST.slice(0, 550).map(({ id }) => id));
  expect(await idsOf({ idPart: 'run-12', limit: 2 })).toEqual(['run-120', 'run-121']);
  expect(await idsOf({ idPart: '-123', limit: 2 })).toEqual(['run-123']);
});

test('a log is read by stage, block and level, a page at a time', async () => {
  const { call, services } = await testServer();
  const { database } = services.store;
  await addPastRuns(database, pastRuns('run', 1, START));
  const lines = [1, 2, 3, 4, 5, 6].map((line) => ({
    ...{ run_id: 'run-0000', line, logged_at: at(line), message: `Line ${line}` },
    stage: line < 5 ? 'load' : 'tell',
    block: line % 2 ? 'odd' : 'even',
    level: line === 3 ? ('warn' as const) : ('info' as const),
  }));
  await database.insertInto('run_logs').values(lines).execute();
  const read = async (query: string) => {
    const { body } = await call('GET', `/api/runs/run-0000/logs?${query}`);
    return [body.lines.map(({ line }: { line: number }) => line), body.reached, body.hasMore];
  };
  expect(await read('block=odd&limit=2')).toEqual([[1, 3], 3, true]);
  expect(await read('block=odd&limit=2&after=3')).toEqual([[5], 6, false]);
  expect(await read('stage=load&block=even')).toEqual([[2, 4], 6, false]);
  expect(await read('level=warn')).toEqual([[3], 6, false]);
  expect(await read('after=6')).toEqual([[], 6, false]);
});
