import { findPostgres } from '@millrace/testing/databases';
import { describe, expect, test, vi } from 'vitest';
import { testHook } from '../notices/test-hook.ts';
import { FakeClock } from '../test-clock.ts';
import { eventually, withTwoServers } from './test-servers.ts';

const HOUR = 3_600_000;
const giving = (n: number) => ({
  blocks: { row: { type: 'map', with: { fields: { n: `${n}` } } } },
});
const every = (interval: string) => ({
  ...giving(1),
  triggers: { tick: { type: 'schedule', every: interval } },
});

describe.skipIf(!(await findPostgres()))('schedules and follow-ups on two servers', () => {
  const twoServers = withTwoServers();

  async function scheduled() {
    const clocks = [new FakeClock('2027-01-01T00:10:00Z'), new FakeClock('2027-01-01T00:09:58Z')];
    const [one, other] = await twoServers({ clock: clocks[0] }, { clock: clocks[1] });
    await one.publish('job', every('1h'));
    const { database } = one.services.store;
    await eventually(() => database.selectFrom('schedules').selectAll().executeTakeFirstOrThrow());
    const ticks = async () => {
      const runs = await database.selectFrom('runs').select(['request', 'status']).execute();
      const ended = runs.map(
        ({ request, status }) => `${JSON.parse(request).scheduledFor} ${status}`,
      );
      return ended.sort();
    };
    /** A failed firing, and a run whose child process was lost, wait for the clocks to move. */
    const untilTicks = (expected: string[]) =>
      eventually(async () => {
        await Promise.all(clocks.map((clock) => clock.advance(1000)));
        expect(await ticks()).toEqual(expected);
      });
    return { one, other, clocks, untilTicks };
  }
  const tick = (hour: number) => `2027-01-01T0${hour}:00:00.000Z succeeded`;

  test('each tick fires once, whichever clock gets there first', async () => {
    const { one, other, clocks, untilTicks } = await scheduled();
    for (const hour of [1, 2, 3]) {
      await Promise.all(clocks.map((clock) => clock.advance(HOUR)));
      await untilTicks([1, 2, 3].slice(0, hour).map(tick));
    }
    await one.close();
    await clocks[1].advance(HOUR);
    const { database } = other.services.store;
    await eventually(async () => {
      const { body } = await other.call('GET', '/api/flows/job/schedules');
      expect(body.schedules[0].nextAt).toBe('2027-01-01T05:00:00.000Z');
    });
    expect(await database.selectFrom('runs').select('id').execute()).toHaveLength(4);
  });

  test.each(['request', 'answer'] as const)(
    "a firing whose COMMIT's %s is lost leaves one run",
    async (side) => {
      const { one, clocks, untilTicks } = await scheduled();
      one.wire.loseCommit('insert into "runs"', side);
      await clocks[0].advance(HOUR);
      await untilTicks([tick(1)]);
      expect(one.wire.hasLost()).toBe(true);
    },
  );

  test('a server that has not heard of a change fires by the new version', async () => {
    const { one, other, clocks, untilTicks } = await scheduled();
    vi.spyOn(one.services.peers, 'tell').mockImplementation(() => {});
    await one.publish('job', every('2h'));
    await clocks[1].advance(HOUR);
    await eventually(() => expect(other.services.flows.get('job')?.version).toBe(2));
    await Promise.all(clocks.map((clock) => clock.advance(HOUR)));
    await clocks[0].advance(HOUR);
    await untilTicks([tick(2)]);
  });

  const failing = (url: string) => ({
    blocks: { row: { type: 'map', with: { value: '$error("No")' } } },
    notices: { to: [{ url }] },
  });

  test("each run's notice and follower come once", async () => {
    const [[one, other], hook] = await Promise.all([twoServers(), testHook()]);
    await one.publish('job', failing(hook.url));
    const after = { type: 'flow', flow: 'job', on: 'failure' };
    await other.publish('next', { ...giving(1), triggers: { after } });
    const servers = [one, other, one, other, one, other];
    await Promise.all(servers.map((server) => server.call('POST', '/api/flows/job/runs', {})));
    await eventually(async () => {
      const { notices } = (await one.call('GET', '/api/flows/job/notices')).body;
      expect(notices.map(({ status }) => status)).toEqual(servers.map(() => 'sent'));
    });
    expect(hook.posts).toHaveLength(6);
    expect((await other.call('GET', '/api/runs?flow=next')).body.total).toBe(6);
  });
});
