import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, testRig } from './test-rig.ts';

type Schedules = Record<string, object>;

const HOURLY = { cron: '0 * * * *' };
// 1 January 2027 is a Friday.
const START = '2027-01-01T00:30Z';

async function scheduled(schedules: Schedules, start = START) {
  const rig = await testRig(start);
  const publish = (given: Schedules = schedules) => {
    const entries = Object.entries(given).map(([name, at]) => [name, { type: 'schedule', ...at }]);
    const inputs = { region: { default: 'eu' } };
    return rig.publish('sync', { inputs, triggers: Object.fromEntries(entries) });
  };
  await publish();
  const runs = () => rig.runs('sync');
  const ticks = async () => (await runs()).map((run) => run.scheduledFor?.slice(5, 16));
  return { ...rig, publish, runs, ticks };
}

describe('the calendar', () => {
  it('gives 25 hourly runs in Rome on the day that the clocks go back', async () => {
    const rig = await scheduled(
      { hourly: { ...HOURLY, timezone: 'Europe/Rome' } },
      '2027-10-30T23:59:59+02:00',
    );
    await rig.passWorking(
      Date.parse('2027-10-31T23:59:59+01:00') - Date.parse('2027-10-30T23:59:59+02:00'),
    );
    const ticks = await rig.ticks();
    expect(ticks).toHaveLength(25);
    expect(new Set(ticks).size).toBe(25);
  });

  it.each([
    ['2027-03-27', ['03-27T01:30', '03-28T01:00', '03-29T00:30']],
    ['2027-10-30', ['10-30T00:30', '10-31T00:30', '11-01T01:30']],
  ])('gives one run a day at 02:30 in Stockholm from %s', async (start, ticks) => {
    const rig = await scheduled(
      { at: { cron: '30 2 * * *', timezone: 'Europe/Stockholm' } },
      start,
    );
    await rig.passWorking(3 * DAY);
    expect(await rig.ticks()).toEqual(ticks);
  });

  it('is in UTC on a machine in Kolkata', async () => {
    expect(new Date(START).getTimezoneOffset()).toBe(-330);
    const rig = await scheduled({ daily: { cron: '0 3 * * *' } });
    await rig.passWorking(DAY);
    expect(await rig.ticks()).toEqual(['01-01T03:00']);
  });

  it.each(['0 0 6 ? * 2-6', '0 6 * * 1-5'])('reads %s as Monday to Friday', async (cron) => {
    const rig = await scheduled({ weekdays: { cron } }, '2027-01-03');
    await rig.passWorking(7 * DAY);
    expect(await rig.ticks()).toEqual([4, 5, 6, 7, 8].map((day) => `01-0${day}T06:00`));
  });

  it("keeps an interval's phase across a republish and a restart", async () => {
    const rig = await scheduled({ often: { every: '20m' } });
    await rig.passWorking(15 * MINUTE);
    await rig.publish();
    await rig.restartAt('2027-01-01T00:53Z');
    await rig.passWorking(30 * MINUTE);
    expect(await rig.ticks()).toEqual(['01-01T00:40', '01-01T01:00', '01-01T01:20']);
  });
});

describe('ticks that meet', () => {
  const full = { cron: '0 1 * * *', mode: 'full' };

  it.each([
    { hourly: HOURLY, full },
    { full, hourly: HOURLY },
  ])('give only the full run, which is announced once', async (schedules) => {
    const rig = await scheduled(schedules);
    const announced: unknown[] = [];
    rig.events.on('run', (change) => announced.push(change));
    await rig.pass(HOUR);
    const runs = await rig.runs();
    expect(runs).toMatchObject([{ mode: 'full', trigger: 'schedule', trigger_name: 'full' }]);
    expect(announced).toEqual([{ id: runs[0]?.id, flow: 'sync', status: 'queued' }]);
  });

  it('still run for other inputs, but not for the default spelt out', async () => {
    const eu = { ...HOURLY, inputs: { region: 'eu' } };
    const rig = await scheduled({ full, eu, us: { ...HOURLY, inputs: { region: 'us' } } });
    await rig.pass(HOUR);
    const runs = (await rig.runs()).map(({ mode, inputs }) => `${mode} ${inputs}`);
    expect(runs.sort()).toEqual(['full {}', 'incremental {"region":"us"}']);
  });

  it('leave one run waiting behind one that runs, and a full tick makes it full', async () => {
    const rig = await scheduled({ hourly: HOURLY, full: { ...full, cron: '0 4 * * *' } });
    await rig.pass(HOUR);
    await rig.database.updateTable('runs').set({ status: 'running', tries: 1 }).execute();
    await rig.pass(2 * HOUR);
    expect(await rig.ticks()).toEqual(['01-01T01:00', '01-01T03:00']);
    await rig.pass(3 * HOUR);
    expect(await rig.runs()).toMatchObject([
      { status: 'running', mode: 'incremental' },
      { status: 'queued', mode: 'full', scheduledFor: '2027-01-01T04:00:00.000Z' },
    ]);
  });
});

describe('downtime', () => {
  it('across three ticks gives one catch-up run, and the next tick is on time', async () => {
    const rig = await scheduled({ hourly: HOURLY });
    await rig.restartAt('2027-01-01T03:40Z');
    await rig.workOff();
    await rig.restartAt('2027-01-01T03:41Z');
    expect(await rig.ticks()).toEqual(['01-01T03:00']);
    await rig.passWorking(19 * MINUTE);
    expect(await rig.ticks()).toEqual(['01-01T03:00', '01-01T04:00']);
  });

  it('gives a full run if a full one was missed', async () => {
    const rig = await scheduled({ hourly: HOURLY, sunday: { cron: '0 6 * * 0', mode: 'full' } });
    await rig.restartAt('2027-01-05T12:30Z');
    expect(await rig.runs()).toMatchObject([{ mode: 'full', trigger_name: 'sunday' }]);
  });

  it('is not made up for without "catchUp"', async () => {
    const rig = await scheduled({ hourly: { ...HOURLY, catchUp: false } });
    await rig.restartAt('2027-01-01T03:40Z');
    await rig.passWorking(HOUR);
    expect(await rig.ticks()).toEqual(['01-01T04:00']);
  });
});

describe('a change of the flow', () => {
  it.each(['deactivated', 'deleted', 'disabled', 'unscheduled'] as const)(
    'that leaves it %s ends its ticks, withdraws the waiting run, and owes nothing later',
    async (change) => {
      const rig = await scheduled({ hourly: HOURLY });
      await rig.pass(HOUR);
      await {
        deactivated: () => rig.setActive('sync', false),
        deleted: () => rig.remove('sync'),
        disabled: () => rig.publish({ hourly: { ...HOURLY, disabled: true } }),
        unscheduled: () => rig.publish({}),
      }[change]();
      await rig.pass(3 * HOUR);
      await rig.restartAt('2027-01-01T08:30Z');
      await rig.publish();
      await rig.setActive('sync', true);
      expect(await rig.runs()).toMatchObject([{ status: 'cancelled' }]);
      await rig.passWorking(HOUR);
      expect(await rig.ticks()).toEqual(['01-01T01:00', '01-01T09:00']);
    },
  );

  it('withdraws an interrupted run too, which no later tick has joined', async () => {
    const rig = await scheduled({ hourly: HOURLY });
    await rig.pass(HOUR);
    await rig.database.updateTable('runs').set({ tries: 1 }).execute();
    await rig.pass(HOUR);
    await rig.setActive('sync', false);
    expect(await rig.runs()).toMatchObject([{ status: 'cancelled' }, { status: 'cancelled' }]);
  });

  it('doubles no tick, even at the instant of one', async () => {
    const rig = await scheduled({ hourly: HOURLY });
    for (const minutes of [10, 20, 0, 0, 60]) {
      await rig.passWorking(minutes * MINUTE);
      await rig.publish();
    }
    expect(await rig.ticks()).toEqual(['01-01T01:00', '01-01T02:00']);
    expect((await rig.runs()).map(({ version }) => version)).toEqual([2, 5]);
  });

  it('to another expression catches up on neither', async () => {
    const rig = await scheduled({ at: HOURLY });
    await rig.stop();
    await rig.publish({ at: { cron: '15 * * * *' } });
    await rig.restartAt('2027-01-01T05:30Z');
    await rig.passWorking(HOUR);
    expect(await rig.ticks()).toEqual(['01-01T06:15']);
  });
});

it('fires nothing twice when the clock goes back', async () => {
  const rig = await scheduled({ hourly: HOURLY });
  await rig.passWorking(2 * HOUR);
  await rig.pass(-2 * HOUR);
  await rig.setActive('sync', false);
  await rig.setActive('sync', true);
  await rig.restartAt(START);
  await rig.passWorking(3 * HOUR);
  expect(await rig.ticks()).toEqual(['01-01T01:00', '01-01T02:00', '01-01T03:00']);
});

it('keeps a tick whose run could not be stored, and tries again', async () => {
  const rig = await scheduled({ hourly: HOURLY });
  const { schema } = rig.database;
  await schema.alterTable('run_counts').renameTo('out_of_reach').execute();
  await rig.pass(30 * MINUTE);
  expect(rig.errors).toEqual([expect.stringContaining('Could not fire a schedule')]);
  expect(await rig.ticks()).toEqual([]);
  await schema.alterTable('out_of_reach').renameTo('run_counts').execute();
  await rig.passWorking(MINUTE);
  expect(await rig.ticks()).toEqual(['01-01T01:00']);
});
