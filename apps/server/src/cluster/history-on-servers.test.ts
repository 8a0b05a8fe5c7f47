import { addPastRuns } from '@millrace/store/server/test-history';
import { findPostgres } from '@millrace/testing/databases';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Sweep } from '../operations/sweep.ts';
import { FakeClock } from '../test-clock.ts';
import { eventually, withTwoServers } from './test-servers.ts';

const MINUTE = 60_000;

describe.skipIf(!(await findPostgres()))('history on two servers', () => {
  const twoServers = withTwoServers();

  test('one server sweeps at a time, and the other soon takes its turn', async () => {
    const clocks = [0, 1].map(() => new FakeClock(new Date().toISOString()));
    const [one, other] = await twoServers({ clock: clocks[0] }, { clock: clocks[1] });
    const { database } = one.services.store;
    await addPastRuns(database, [{ id: 'old', started_at: '2020-01-01T00:00:00.000Z' }]);
    const runs = () => database.selectFrom('runs').select('id').execute();

    let endFirstSweep = () => {};
    const firstSweep = new Promise<void>((resolve) => {
      endFirstSweep = resolve;
    });
    const byAge = vi.spyOn(Sweep.prototype, 'byAge').mockReturnValueOnce(firstSweep);
    const isAlive = vi.spyOn(other.services.store.presence, 'isAlive');
    onTestFinished(() => {
      endFirstSweep();
      vi.restoreAllMocks();
    });

    await clocks[0].advance(MINUTE);
    await eventually(() => expect(byAge).toHaveBeenCalledOnce());
    isAlive.mockClear();
    // It asks after the holder at each try, so a second question means that one try has ended.
    await eventually(async () => {
      await clocks[1].advance(MINUTE);
      expect(isAlive.mock.calls.length).toBeGreaterThan(1);
    });
    expect(byAge).toHaveBeenCalledOnce();
    expect(await runs()).toHaveLength(1);

    endFirstSweep();
    await eventually(async () => {
      await clocks[1].advance(MINUTE);
      expect(await runs()).toEqual([]);
    });
  });
});
