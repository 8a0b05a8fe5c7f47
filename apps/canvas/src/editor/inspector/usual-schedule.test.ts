import { expect, test } from 'vitest';
import { usualScheduleOf } from './usual-schedule.ts';

test.each([
  ['15 * * * *', { period: 'hourly', minute: 15 }],
  ['0 0 * * *', { period: 'daily', hour: 0, minute: 0 }],
  ['30 7 * * 1-5', { period: 'weekdays', hour: 7, minute: 30 }],
  ['0 23 * * 0', { period: 'weekly', hour: 23, weekday: 0 }],
  ['5 6 28 * *', { period: 'monthly', day: 28 }],
])('%s can be picked', (cron, parts) => {
  expect(usualScheduleOf(cron)).toMatchObject(parts);
});

test.each([
  '',
  '*/5 * * * *',
  '0 6 * * 1-6',
  '0 24 * * *',
  '0 6 31 * *',
  '0 6 1 1 *',
  '0 0 6 * * ?',
])('"%s" stays an expression', (cron) => expect(usualScheduleOf(cron)).toBeUndefined());
