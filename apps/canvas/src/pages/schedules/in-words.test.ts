import { expect, it } from 'vitest';
import { scheduleInWords } from './in-words.ts';

it.each([
  ['0 6 * * 1-5', 'At 06:00, Monday to Friday'],
  ['0 6 * * 1', 'At 06:00, on Monday'],
  ['0 6 * * 0', 'At 06:00, on Sunday'],
  ['0 6 * * 7', 'At 06:00, on Sunday'],
  [' 30 18  * * * ', 'At 18:30, every day'],
  ['*/5 * * * *', 'Every 5 minutes'],
])('reads the Unix expression %s', (cron, words) => {
  expect(scheduleInWords({ cron })).toBe(words);
});

it.each([
  ['0 0 6 ? * 2-6', 'At 06:00, Monday to Friday'],
  ['0 0 6 ? * MON-FRI', 'At 06:00, Monday to Friday'],
  ['0 0 6 ? * 1', 'At 06:00, on Sunday'],
  ['0 0 6 ? * 7', 'At 06:00, on Saturday'],
  ['0 0 6 ? * 6#3', 'At 06:00, on the third Friday of the month'],
  ['0 0 6 ? * 6L 2030', 'At 06:00, on the last Friday of the month, only in 2030'],
])('reads the Quartz expression %s', (cron, words) => {
  expect(scheduleInWords({ cron })).toBe(words);
});

it.each([
  ['15m', 'Every 15 minutes'],
  ['1d', 'Every day'],
  ['6 hours', 'Every 6 hours'],
])('reads the interval %s', (every, words) => {
  expect(scheduleInWords({ every })).toBe(words);
});

it('gives back what it cannot read', () => {
  for (const cron of ['', '0 6 *', '61 * * * *', '@daily']) {
    expect(scheduleInWords({ cron })).toBe(cron);
  }
  for (const every of ['', '0m', 'often']) expect(scheduleInWords({ every })).toBe(every);
});
