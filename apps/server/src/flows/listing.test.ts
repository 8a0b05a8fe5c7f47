import { lastRuns } from '@millrace/store/server/last-runs';
import { addPastRuns } from '@millrace/store/server/test-history';
import { queryPlansOf } from '@millrace/store/server/test-plans';
import { openTestStore } from '@millrace/testing';
import { expect, test } from 'vitest';
import { signedInAs } from '../access/test-users.ts';
import { mapping, numbered, rows, testStudio } from '../studio/test-studio.ts';
import { FakeClock } from '../test-clock.ts';
import { runOn } from './test-flows.ts';

test('a listed flow has its description, triggers, last run and next run', async () => {
  const clock = new FakeClock('2026-03-01T05:00:00Z');
  const server = await testStudio({ clock });
  const listed = async () => (await server.call('GET', '/api/flows')).body.flows[0];
  expect(await listed()).toMatchObject({
    description: '',
    triggers: [],
    lastRun: null,
    nextRunAt: null,
  });

  const triggers = {
    late: { type: 'schedule', cron: '0 9 * * *', timezone: 'UTC' },
    early: { type: 'schedule', cron: '0 6 * * *', timezone: 'UTC' },
    off: { type: 'schedule', cron: '30 5 * * *', timezone: 'UTC', disabled: true },
    hook: { type: 'webhook' },
  };
  await server.publish('job', { description: 'Daily.', triggers, blocks: { all: rows([]) } });
  const { database } = server.services.store;
  await addPastRuns(database, [
    { id: 'old', started_at: '2026-02-01T00:00:00.000Z' },
    { id: 'new', started_at: '2026-02-03T00:00:00.000Z', status: 'failed' },
    { id: 'between', started_at: '2026-02-02T00:00:00.000Z', status: 'failed' },
  ]);
  expect(await listed()).toMatchObject({
    description: 'Daily.',
    triggers: ['schedule', 'webhook'],
    lastRun: { id: 'new', status: 'failed', startedAt: '2026-02-03T00:00:00.000Z' },
    nextRunAt: '2026-03-01T06:00:00.000Z',
  });

  await clock.advance(3_600_000);
  expect((await listed()).nextRunAt).toBe('2026-03-01T09:00:00.000Z');
  await server.call('POST', '/api/flows/job/deactivate');
  expect((await listed()).nextRunAt).toBeNull();
});

test("a flow comes with the caller's role on it", async () => {
  const server = await testStudio();
  const editor = await signedInAs(server, 'editor');
  const roleOf = async ({ call }) => (await call('GET', '/api/flows/job')).body.role;
  expect([await roleOf(server), await roleOf(editor)]).toEqual(['admin', 'editor']);
  await server.call('PUT', '/api/flows/job/grants', {
    grants: [{ user: 'editor', level: 'operator' }],
  });
  expect(await roleOf(editor)).toBe('operator');
});

test('a listed run has its seconds, and the records that it wrote or else read', async () => {
  const server = await testStudio();
  const all = rows(numbered(5));
  const save = { type: 'file.write', from: 'few', with: { path: 'few.csv' } };
  await runOn(server, { blocks: { all } }, 'reads');
  const written = await runOn(
    server,
    { blocks: { all, few: { type: 'limit', from: 'all', with: { count: 2 } }, save } },
    'writes',
  );
  await runOn(
    server,
    { blocks: { all, few: mapping('all', 'id < 3 ? $ : $error("No.")'), save } },
    'fails',
  );
  await server.publish('direct', {
    triggers: { hook: { type: 'webhook', auth: 'none' } },
    blocks: { answer: { type: 'respond' } },
  });
  await server.call('POST', '/hooks/direct', {}, {});
  const past = { flow: 'waits', id: 'waiting', started_at: '2026-02-01T00:00:00.000Z' };
  await addPastRuns(server.services.store.database, [
    { ...past, status: 'queued', ended_at: null, due_at: 9e12 },
    {
      ...past,
      flow: 'old',
      id: 'old',
      ended_at: '2026-02-01T00:00:01.500Z',
      report: JSON.stringify(written.report),
    },
  ]);

  const { runs } = (await server.call('GET', '/api/runs')).body;
  const seconds = expect.any(Number);
  expect(Object.fromEntries(runs.map((run) => [run.flow, [run.records, run.seconds]]))).toEqual({
    reads: [5, seconds],
    writes: [2, written.seconds],
    fails: [0, seconds],
    direct: [1, seconds],
    waits: [null, null],
    old: [2, 1.5],
  });
  expect(written.records).toBe(2);
});

test("each flow's last run is found without a scan of history", async () => {
  const plans = await queryPlansOf((await openTestStore()).database, lastRuns);
  expect(plans).toContainEqual(expect.stringMatching(/SEARCH runs/));
  expect(plans).not.toContainEqual(expect.stringMatching(/SCAN runs/));
});
