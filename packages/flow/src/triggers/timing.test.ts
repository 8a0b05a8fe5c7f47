import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Timing } from './schedule.ts';
import { ticksOf, timingProblems } from './timing.ts';

const DAY = 86_400_000;

function timesOf(given: Partial<Timing>, from: string, count: number): string[] {
  const timing = { timezone: 'UTC', ...given };
  expect(timingProblems(timing)).toEqual([]);
  const ticks = ticksOf(timing);
  const times: string[] = [];
  for (let time = ticks.firstAfter(Date.parse(from)); time && times.length < count; ) {
    times.push(new Date(time).toISOString().slice(0, 16));
    time = ticks.firstAfter(time);
  }
  return times;
}

describe('the times of an expression', () => {
  // 1 January 2027 is a Friday.
  it.each([
    ['0 6 * * 0', '2027-01-03T06:00', '2027-01-10T06:00'],
    ['0 6 * * 7', '2027-01-03T06:00', '2027-01-10T06:00'],
    ['0 6 2 * mon', '2027-01-02T06:00', '2027-01-04T06:00'],
    ['0 0 6 ? * 1', '2027-01-03T06:00', '2027-01-10T06:00'],
    ['0 0 6 * * SAT-SUN', '2027-01-02T06:00', '2027-01-03T06:00'],
    ['0 0/15 * * * ?', '2027-01-01T00:15', '2027-01-01T00:30'],
    ['0 0 6 L * ?', '2027-01-31T06:00', '2027-02-28T06:00'],
    ['0 0 6 L-3 * ?', '2027-01-28T06:00', '2027-02-25T06:00'],
    ['0 0 6 LW * ?', '2027-01-29T06:00', '2027-02-26T06:00'],
    ['0 0 6 16W * ?', '2027-01-15T06:00', '2027-02-16T06:00'],
    ['0 0 6 ? * 6#3', '2027-01-15T06:00', '2027-02-19T06:00'],
    ['0 0 6 ? * 6L', '2027-01-29T06:00', '2027-02-26T06:00'],
    ['0 0 6 ? * L', '2027-01-02T06:00', '2027-01-09T06:00'],
    ['0 6 29 2 *', '2028-02-29T06:00', '2032-02-29T06:00'],
  ])('%s', (cron, ...times) => {
    expect(timesOf({ cron }, '2027-01-01T00:00Z', 2)).toEqual(times);
  });

  it('end with the last year', () => {
    const cron = '0 0 6 1 JAN ? 2029-2030';
    expect(timesOf({ cron }, '2027-01-01Z', 5)).toEqual(['2029-01-01T06:00', '2030-01-01T06:00']);
    expect(timesOf({ cron }, '2031-01-01Z', 5)).toEqual([]);
  });

  it('are each met once when a list of hours meets a change of the clocks', () => {
    const timing = { cron: '30 2,14 * * *', timezone: 'Europe/Paris' };
    expect(timesOf(timing, '2027-10-30T22:00Z', 2)).toEqual([
      '2027-10-31T00:30',
      '2027-10-31T13:30',
    ]);
  });

  it('are n days before the last of every month for L-n', () => {
    const day = fc.integer({ min: 20_000, max: 24_000 });
    const property = fc.property(day, fc.integer({ min: 1, max: 27 }), (start, before) => {
      let expected = (start + 1) * DAY;
      while (new Date(expected + (before + 1) * DAY).getUTCDate() !== 1) expected += DAY;
      const ticks = ticksOf({ cron: `0 0 0 L-${before} * ?`, timezone: 'UTC' });
      expect(ticks.firstAfter(start * DAY)).toBe(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('are the same looking back as looking forward, around changes of the clocks', () => {
    const crons = ['0 * * * *', '30 2 * * *', '*/20 1-3 * * *', '0 30 2 L-3 * ?', '0 0 2 ? * 1L'];
    const property = fc.property(
      fc.constantFrom(...crons),
      fc.constantFrom('UTC', 'Europe/Rome', 'America/New_York'),
      fc.constantFrom('2027-03-14', '2027-03-28', '2027-10-31', '2027-11-07'),
      fc.integer({ min: -240, max: 600 }),
      (cron, timezone, date, minutes) => {
        const ticks = ticksOf({ cron, timezone });
        const tick = ticks.firstAfter(Date.parse(date) + minutes * 60_000) ?? 0;
        expect(ticks.lastUntil(tick)).toBe(tick);
        expect(ticks.lastUntil((ticks.firstAfter(tick) ?? 0) - 1)).toBe(tick);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});

it('counts an interval from 1970', () => {
  const from = '2027-01-01T00:07Z';
  expect(timesOf({ every: '15m' }, from, 2)).toEqual(['2027-01-01T00:15', '2027-01-01T00:30']);
  expect(timesOf({ every: '1 day' }, from, 1)).toEqual(['2027-01-02T00:00']);
});

it.each(['Asia/Kolkata', 'Asia/Calcutta', 'US/Eastern', 'Etc/GMT+2', 'utc'])(
  'knows the zone %s',
  (timezone) => expect(timingProblems({ cron: '0 6 * * *', timezone })).toEqual([]),
);

it.each<[Partial<Timing>, string | undefined, string]>([
  [{}, undefined, 'either "cron" or "every"'],
  [{ cron: '* * * * *', every: '1m' }, undefined, 'either "cron" or "every"'],
  [{ cron: '0 6 * *' }, 'cron', 'but found 4'],
  [{ cron: '0 6:30 * * *' }, 'cron', 'minute and hour'],
  [{ cron: '0 24 * * *' }, 'cron', 'The hour field cannot be "24". Hours are 0 to 23.'],
  [{ cron: '*/90 * * * *' }, 'cron', 'a step fits inside the field'],
  [{ cron: '0 6 * * MONDAY' }, 'cron', 'The weekday field cannot be "MONDAY"'],
  [{ cron: '0 0 6 ? * 0' }, 'cron', 'weekdays are 1 (Sunday) to 7'],
  [{ cron: '0 0 6 * * 1-5' }, 'cron', 'where 1 is Sunday'],
  [{ cron: '0 0 6 15 * MON' }, 'cron', 'Write "?" for the other'],
  [{ cron: '0 0 6 L-28 * ?' }, 'cron', '"L-1" to "L-27"'],
  [{ cron: '0 6 L-3 * 1' }, 'cron', 'stand alone'],
  [{ cron: '0 6 30 2 *' }, 'cron', 'can never fire'],
  [{ cron: '0 0 6 29 2 ? 2027' }, 'cron', 'can never fire'],
  [{ cron: '0 0 6 * * ? 27' }, 'cron', 'can never fire'],
  [{ cron: '* * 2 ? 3 1L', timezone: 'Europe/Paris' }, 'cron', 'skip that hour'],
  [{ cron: '0 6 * * *', timezone: 'Europe/Pari' }, 'timezone', 'Did you mean "Europe/Paris"?'],
  [{ cron: '0 6 * * *', timezone: 'new york' }, 'timezone', 'Did you mean "America/New_York"?'],
  [{ cron: '0 6 * * *', timezone: '+02:00' }, 'timezone', 'a name such as'],
  [{ cron: '0 6 * * *', timezone: '' }, 'timezone', 'There is no time zone'],
  [{ every: '15' }, 'every', 'a whole number and a unit'],
  [{ every: '0s' }, 'every', 'from 1 second'],
  [{ every: '1 month' }, 'every', 'a whole number and a unit'],
  [{ every: '1d', timezone: 'Europe/Paris' }, 'timezone', 'An interval has no zone'],
])('refuses %j', (timing, setting, words) => {
  expect(timingProblems({ timezone: 'UTC', ...timing })).toEqual([
    { setting, message: expect.stringContaining(words) },
  ]);
});
