import { listNotices } from '@millrace/store/server/outbox';
import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, testRig } from '../schedules/test-rig.ts';
import { testHook } from './test-hook.ts';

async function watched(settings = {}) {
  const hook = await testHook();
  const connection = JSON.stringify({ type: 'bearer', baseUrl: hook.url, token: 'a-token' });
  const rig = await testRig('2027-01-01', {
    MILLRACE_CONNECTION_OPS: connection,
    MILLRACE_CONNECTION_SLACK: JSON.stringify({ type: 'secret-url', url: hook.url }),
  });
  const publish = (notices: object) =>
    rig.publish('sync', { notices: { to: [{ url: hook.url }], ...notices } });
  await publish(settings);
  const stored = async () => (await listNotices(rig.database, 'sync', { limit: 50 })).reverse();
  return { ...rig, publish, hook, stored };
}

describe('runs', () => {
  it('give a notice for each failure, and one on recovery', async () => {
    const { run, hook } = await watched();
    const statuses = ['succeeded', 'failed', 'failed', 'cancelled', 'warned', 'succeeded'] as const;
    for (const status of statuses) await run('sync', status);
    expect(hook.kinds()).toEqual(['failure', 'failure', 'recovery']);
  });

  it('of one stage, or of rejects, are no recovery', async () => {
    const { run, hook } = await watched();
    await run('sync', 'failed');
    await run('sync', 'succeeded', { request: { stage: 'rows' } });
    await run('sync', 'succeeded', { trigger: 'replay' });
    expect(hook.kinds()).toEqual(['failure']);
  });

  it('that failed in no stage give their error, escaped for Slack', async () => {
    const { run, hook } = await watched();
    const id = await run('sync', 'failed', { error: '<!channel> & co' });
    const link = `https://millrace.example.com/runs/${id}`;
    const text = `"sync" failed\n&lt;!channel&gt; &amp; co\nRun ${id} (manual, incremental).\n${link}`;
    expect(hook.posts).toMatchObject([{ text, link, flow: 'sync', run: id }]);
  });
});

describe('a silence', () => {
  it('is told once, across restarts and republishes, until the next success', async () => {
    const rig = await watched({ noSuccessHours: 3 });
    await rig.pass(2 * HOUR);
    await rig.run('sync', 'succeeded');
    await rig.restartAt('2027-01-01T04:00Z');
    await rig.publish({ noSuccessHours: 3 });
    await rig.pass(HOUR - 1);
    expect(rig.hook.posts).toEqual([]);
    await rig.pass(1);
    expect(rig.hook.posts).toMatchObject([{ title: '"sync" has had no success for 3 hours' }]);
    await rig.restartAt('2027-01-03');
    await rig.run('sync', 'succeeded');
    await rig.pass(DAY);
    expect(rig.hook.kinds()).toEqual(['silence', 'recovery', 'silence']);
  });

  it('does not count the time that a flow is inactive', async () => {
    const rig = await watched({ noSuccessHours: 3 });
    await rig.setActive('sync', false);
    await rig.pass(DAY);
    await rig.setActive('sync', true);
    await rig.pass(2 * HOUR);
    expect(rig.hook.posts).toEqual([]);
    await rig.pass(HOUR);
    expect(rig.hook.kinds()).toEqual(['silence']);
  });
});

describe('delivery', () => {
  it('backs off, goes on after a restart, keeps the order and sends nothing twice', async () => {
    const { hook, ...rig } = await watched();
    hook.status = 503;
    await rig.run('sync', 'failed');
    await rig.run('sync', 'succeeded');
    await rig.pass(MINUTE);
    expect(await rig.stored()).toMatchObject([
      { status: 'waiting', tries: 3, error: expect.stringContaining('answered 503') },
      { status: 'waiting', tries: 0 },
    ]);
    hook.status = 200;
    await rig.restartAt('2027-01-01T01:00Z');
    await rig.restartAt('2027-01-01T02:00Z');
    expect(hook.kinds()).toEqual(['failure', 'failure', 'failure', 'failure', 'recovery']);
    expect(new Set(hook.posts.map(({ id }) => id)).size).toBe(2);
    expect(await rig.stored()).toMatchObject([{ status: 'sent', error: null }, { status: 'sent' }]);
  });

  it('gives up after a day, holds up no other recipient, and is forgotten in 30 days', async () => {
    const other = await testHook();
    const { hook, ...rig } = await watched();
    await rig.publish({ to: [{ url: hook.url }, { url: other.url }] });
    hook.status = 429;
    await rig.run('sync', 'failed');
    expect(other.kinds()).toEqual(['failure']);
    await rig.pass(DAY + HOUR);
    expect(await rig.stored()).toMatchObject([
      { status: 'failed', error: expect.stringContaining('Gave up after 24 hours') },
      { status: 'sent' },
    ]);
    await rig.restartAt('2027-02-05');
    expect(await rig.stored()).toEqual([]);
  });

  it.each([404, 302])('ends at a %i, and does not show the secret path', async (status) => {
    const { hook, ...rig } = await watched({ to: [{ connection: 'ops' }] });
    hook.status = status;
    await rig.run('sync', 'failed');
    const stored = await rig.stored();
    expect(stored).toMatchObject([
      { status: 'failed', tries: 1, error: expect.stringContaining(`/*** answered ${status}`) },
    ]);
    expect(JSON.stringify(stored)).not.toContain('secret-part');
  });

  it('goes to a secret URL', async () => {
    const { hook, run } = await watched({ to: [{ connection: 'slack' }] });
    await run('sync', 'failed');
    expect(hook.posts).toMatchObject([{ path: '/services/T0/secret-part' }]);
  });

  it("uses a connection's credentials, at its own origin only", async () => {
    const other = await testHook();
    const to = [
      { connection: 'ops', path: 'alerts' },
      { connection: 'ops', path: other.url },
    ];
    const { hook, run } = await watched({ to });
    await run('sync', 'failed');
    expect(hook.posts).toMatchObject([
      { path: '/services/T0/secret-part/alerts', authorization: 'Bearer a-token' },
    ]);
    expect(other.posts).toEqual([]);
  });

  it.each([
    [{ email: 'ops@example.com' }, 'set MILLRACE_SMTP_URL and MILLRACE_SMTP_FROM'],
    [{ connection: 'opps' }, 'There is no connection "opps". Did you mean "ops"?'],
  ])('to %j waits, and says what the server lacks', async (recipient, words) => {
    const { run, stored } = await watched({ to: [recipient] });
    await run('sync', 'failed');
    expect(await stored()).toMatchObject([
      { status: 'waiting', error: expect.stringContaining(words) },
    ]);
  });
});
