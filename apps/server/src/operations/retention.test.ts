import type { Database } from '@millrace/store';
import { bytesInUse } from '@millrace/store/server/store-size';
import { addPastRuns, addRejects } from '@millrace/store/server/test-history';
import { openTestStore } from '@millrace/testing';
import { beforeEach, expect, test, vi } from 'vitest';
import { pastRuns } from '../runs/test-runs.ts';
import { FakeClock } from '../test-clock.ts';
import { testServer } from '../test-server.ts';
import { retentionLimits } from './retention-limits.ts';
import { Sweep } from './sweep.ts';

const DAY = 24 * 3600 * 1000;
const NOW = Date.now();
const OLD = NOW - 31 * DAY;
const daysAgo = (days: number) => new Date(NOW - days * DAY).toISOString();
const BULKY = { record: JSON.stringify('x'.repeat(2000)) };

let database: Database;
beforeEach(async () => {
  ({ database } = await openTestStore());
});

function sweep(limits = {}): Sweep {
  const { signal } = new AbortController();
  return new Sweep(database, { days: 30, megabytes: 2048, ...limits }, NOW, signal);
}

async function runsLeft(): Promise<string[]> {
  const runs = await database.selectFrom('runs').select('id').orderBy('id').execute();
  const kinds = await database.selectFrom('run_counts').select('count').execute();
  expect(kinds.reduce((sum, { count }) => sum + count, 0)).toBe(runs.length);
  return runs.map(({ id }) => id);
}

const one = (id: string, more = {}, time = OLD) => ({
  id,
  started_at: new Date(time).toISOString(),
  ...more,
});

test('old runs go, with all that hangs on them, however much that is', async () => {
  await addPastRuns(database, [
    ...pastRuns('old', 1200, OLD, { started_at: daysAgo(31) }),
    one('recent', {}, NOW - 29 * DAY),
  ]);
  for (const [run_id, length] of [
    ['old-0007', 2500],
    ['recent', 1],
  ] as const) {
    const text = { logged_at: '', stage: '', block: '', level: 'info', message: '' } as const;
    const numbers = Array.from({ length }, (_, index) => index);
    const lines = numbers.map((line) => ({ run_id, line, ...text }));
    await database.insertInto('run_logs').values(lines).execute();
    const closed = { run_id, status: 'dismissed' } as const;
    await addRejects(
      database,
      numbers.map((index) => ({ id: run_id + index, ...closed })),
    );
    const stage = { origin_id: run_id, stage: 's', state: '{}', committed_at: '' };
    await database.insertInto('run_stages').values(stage).execute();
    await database
      .insertInto('batched_calls')
      .values({ run_id, position: 0, record: '' })
      .execute();
  }
  await sweep().byAge();
  expect(await runsLeft()).toEqual(['recent']);
  for (const table of ['run_logs', 'rejects', 'run_stages', 'batched_calls'] as const) {
    const rows = await database.selectFrom(table).selectAll().execute();
    expect(rows.map(Object.values), table).toEqual([expect.arrayContaining(['recent'])]);
  }
});

test('a run stays while anything needs it, and does not hold up those after it', async () => {
  const wrote = { may_have_written: 1, inputs_key: 'a' };
  await addPastRuns(database, [
    ...pastRuns('unfollowed', 600, OLD - DAY, { needs_follow_up: 1 }),
    one('plain'),
    one('queued', { status: 'queued', ended_at: null }),
    one('running', { status: 'running', ended_at: null }),
    one('ended-lately', { ended_at: daysAgo(1) }),
    one('origin', { status: 'failed' }),
    one('retry', { origin_id: 'origin' }, NOW),
    one('rejecting', wrote),
    one('staging', { status: 'failed' }),
    one('wrote-next', wrote, OLD + 1),
    one('wrote-last', wrote, OLD + 2),
    one('replayed', { ...wrote, trigger: 'replay' }, OLD + 3),
    one('wrote-for-other-inputs', { ...wrote, inputs_key: 'b' }),
  ]);
  await addRejects(database, [
    { id: 'open', run_id: 'rejecting', inputs_key: 'a' },
    { id: 'staged', run_id: 'staging', status: 'staged' },
  ]);
  await sweep().byAge();
  const left = await runsLeft();
  expect(left.filter((id) => id.startsWith('unfollowed'))).toHaveLength(600);
  expect(left.filter((id) => !id.startsWith('unfollowed'))).toEqual([
    ...['ended-lately', 'origin', 'queued', 'rejecting'],
    ...['retry', 'running', 'staging', 'wrote-last'],
  ]);

  await database.updateTable('rejects').set({ status: 'dismissed' }).execute();
  await database.updateTable('runs').set({ needs_follow_up: 0 }).execute();
  await sweep().byAge();
  expect(await runsLeft()).toEqual(['ended-lately', 'origin', 'queued', 'retry', 'running']);
});

test('a run that failed stays for as long as its event is remembered', async () => {
  const runs = [one('failed', { status: 'failed' }), one('succeeded')];
  await addPastRuns(database, runs);
  const event = { flow: 'calls', trigger_name: 'call', received_at: daysAgo(1) };
  const events = runs.map(({ id }) => ({ ...event, event_id: id, run_id: id }));
  await database.insertInto('webhook_events').values(events).execute();
  await sweep().byAge();
  expect(await runsLeft()).toEqual(['failed']);
});

test("over size, the busiest flow's oldest successes go first, and only enough", async () => {
  await addPastRuns(database, [
    ...pastRuns('failed', 500, NOW - 3 * DAY, { ...BULKY, status: 'failed' }),
    ...pastRuns('quiet', 100, NOW - 2 * DAY, { ...BULKY, flow: 'quiet' }),
    ...pastRuns('busy', 3000, NOW - DAY, BULKY),
  ]);
  const megabytes = (await bytesInUse(database)) / 2 ** 20 / 2;
  expect(await sweep({ megabytes }).bySize()).toBe(true);
  const left = await runsLeft();
  const of = (name: string) => left.filter((id) => id.startsWith(name));
  expect([of('failed').length, of('quiet').length]).toEqual([500, 100]);
  expect([of('busy').length, of('busy')[0]]).toEqual([1000, 'busy-2000']);
});

test('a limit that cannot be met spares the latest runs', async () => {
  await addPastRuns(database, [
    ...pastRuns('failed', 50, NOW - DAY, { status: 'failed' }),
    ...pastRuns('fresh', 50, NOW - 1000),
  ]);
  expect(await sweep({ megabytes: 0.001 }).bySize()).toBe(false);
  const left = await runsLeft();
  expect([left.length, left[0]]).toEqual([70, 'failed-0030']);
});

test.each([
  [{}, [20, 2]],
  [{ days: 1 }, [2]],
  [{ megabytes: 0.001 }, [2]],
])('event ids outlive their runs, for three days at least: %j', async (limits, daysLeft) => {
  const events = [40, 20, 2].map((days, index) => ({
    ...{ flow: 'job', trigger_name: 'hook', event_id: `${days}` },
    ...{ run_id: `gone-${index}`, received_at: daysAgo(days) },
  }));
  await database.insertInto('webhook_events').values(events).execute();
  await sweep(limits).byAge();
  await sweep(limits).bySize();
  const left = await database.selectFrom('webhook_events').selectAll().orderBy('run_id').execute();
  expect(left.map(({ event_id }) => Number(event_id))).toEqual(daysLeft);
});

test('stages that old jobs owe are forgotten, unless the flow has pointers', async () => {
  const stage = (flow: string, inputs_key: string, days: number) => ({
    ...{ flow, inputs_key, stage: `of-${days}`, state: '{}', committed_at: daysAgo(days) },
  });
  const old = Array.from({ length: 250 }, (_, index) => stage('job', `key-${index}`, 40));
  const kept = [stage('job', 'new', 1), stage('job', 'new', 40), stage('sync', 'old', 40)];
  await database
    .insertInto('committed_stages')
    .values([...old, ...kept])
    .execute();
  const pointer = { id: 'p', flow: 'sync', block: 'b', sync_key: '', scope: '', value: '1' };
  await database
    .insertInto('pointers')
    .values({ ...pointer, kind: 'number', updated_at: '' })
    .execute();
  await sweep().byAge();
  expect(await database.selectFrom('committed_stages').selectAll().execute()).toEqual(kept);
});

test('a server prunes by age as time passes, and by size soon after runs come in', async () => {
  const clock = new FakeClock(new Date(NOW).toISOString());
  const environment = { MILLRACE_HISTORY_DAYS: '2', MILLRACE_HISTORY_MEGABYTES: '1' };
  const { services } = await testServer({ clock, environment });
  database = services.store.database;
  const runsBecome = (count: number, step: number) =>
    vi.waitFor(async () => {
      await clock.advance(step);
      expect(await runsLeft()).toHaveLength(count);
    }, 20_000);

  await addPastRuns(database, [one('old'), one('ageing', {}, NOW - 1.9 * DAY)]);
  await runsBecome(1, 10_000);
  await runsBecome(0, 3_600_000);

  const before = clock.now();
  await addPastRuns(database, pastRuns('call', 1000, before - DAY, BULKY));
  services.events.emit('directRuns', 'job', 1000);
  await runsBecome(20, 5000);
});

test.each(['0', '-1', 'week', '1e3', '99999999999'])('a limit of %s is refused', (text) => {
  for (const name of ['MILLRACE_HISTORY_DAYS', 'MILLRACE_HISTORY_MEGABYTES']) {
    expect(() => retentionLimits({ [name]: text })).toThrow(`${name} must be a number above 0`);
  }
});
