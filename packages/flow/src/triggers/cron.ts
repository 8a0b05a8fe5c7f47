import { messageOf } from '@millrace/values';
import { Cron, type CronOptions } from 'croner';

/** `L-28` would fall before the first of February. */
const MOST_DAYS_BEFORE_LAST = 27;
/** Checks start from fixed dates, so that a flow which passes today passes for ever. */
const FIRST_QUARTZ_YEAR = new Date(0);
const RECENT_ZONE_RULES = new Date(Date.UTC(2026, 0));

const FIELD_HINTS = new Map([
  ['second', 'Seconds are 0 to 59.'],
  ['minute', 'Minutes are 0 to 59.'],
  ['hour', 'Hours are 0 to 23.'],
  ['day', 'Days of the month are 1 to 31, L, L-3, LW or 15W.'],
  ['month', 'Months are 1 to 12, or JAN to DEC.'],
  ['year', 'Years are written in full, as in 2030.'],
]);
const UNIX_WEEKDAYS = 'Weekdays are 0 (Sunday) to 7, or SUN to SAT.';
const QUARTZ_WEEKDAYS = 'With six or seven fields, weekdays are 1 (Sunday) to 7, or SUN to SAT.';

/** An expression in the seven fields that croner reads. */
interface Expression {
  second: string;
  minute: string;
  hour: string;
  day: string;
  month: string;
  weekday: string;
  year: string;
  isQuartz: boolean;
}

function fieldsOf(cron: string): string[] {
  return cron.toUpperCase().match(/\S+/g) ?? [];
}

function expressionOf(cron: string): Expression {
  const fields = fieldsOf(cron);
  const isQuartz = fields.length > 5;
  const [second = '', minute = '', hour = '', day = '', month = '', weekday = '', year = '*'] =
    isQuartz ? fields : ['0', ...fields];
  return { second, minute, hour, day, month, weekday, year, isQuartz };
}

/** The 3 of `L-3`. */
function daysBeforeLast(day: string): number | undefined {
  const digits = /^L-(\d+)$/.exec(day)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function forCroner(expression: Expression, timezone: string): [string, CronOptions] {
  const { second, minute, hour, month, year, isQuartz } = expression;
  // croner has neither `L-3` nor Quartz's bare `L` for Saturday.
  const daysBefore = daysBeforeLast(expression.day);
  const day = daysBefore === undefined ? expression.day : 'L';
  const weekday = isQuartz && expression.weekday === 'L' ? '7' : expression.weekday;
  return [
    [second, minute, hour, day, month, weekday, year].join(' '),
    {
      alternativeWeekdays: isQuartz,
      sloppyRanges: true,
      fixedTimeRule: 'no-wildcard',
      dayOffset: -(daysBefore ?? 0),
      // With an offset it has no need of `Intl`, which is slow to start.
      ...(timezone === 'UTC' ? { utcOffset: 0 } : { timezone }),
    },
  ];
}

function cronerOf(expression: Expression, timezone: string): Cron {
  return new Cron(...forCroner(expression, timezone));
}

/** Works out the times of an expression that has no mistake. It sets no timer. */
export function readCron(cron: string, timezone: string): Cron {
  return cronerOf(expressionOf(cron), timezone);
}

/** `timezone` is one that exists. */
export function cronMistake(cron: string, timezone: string): string | undefined {
  const count = fieldsOf(cron).length;
  if (count < 5 || count > 7) {
    return `Expected 5 fields (Unix, as in "30 6 * * *") or 6 or 7 (Quartz, as in "0 30 6 * * ?"), but found ${count}. For an interval, use "every".`;
  }
  if (cron.includes(':')) {
    return 'A time of day is written as minute and hour: 06:30 each day is "30 6 * * *".';
  }
  const expression = expressionOf(cron);
  const mistake = dayMistake(expression);
  if (mistake) return mistake;
  try {
    if (!cronerOf(expression, 'UTC').nextRun(FIRST_QUARTZ_YEAR)) {
      return 'It can never fire, as there is no such date. "L" is the last day of any month.';
    }
  } catch (error) {
    return syntaxMistake(expression) ?? messageOf(error);
  }
  if (isAlwaysSkipped(expression, timezone)) {
    return `It can never fire, as the clocks in ${timezone} skip that hour on that day.`;
  }
  return undefined;
}

function dayMistake({ day, weekday, isQuartz }: Expression): string | undefined {
  const isOpen = (field: string) => field === '*' || field === '?';
  if (day.includes('L-')) {
    const daysBefore = daysBeforeLast(day);
    if (daysBefore === undefined || daysBefore > MOST_DAYS_BEFORE_LAST || !isOpen(weekday)) {
      return `"L-1" to "L-${MOST_DAYS_BEFORE_LAST}" stand alone as the day, with "?" or "*" as the weekday.`;
    }
  }
  if (!isQuartz || isOpen(weekday) || day === '?') return undefined;
  if (day !== '*') return 'Quartz takes a day of the month or a weekday. Write "?" for the other.';
  // Other schedulers with six fields have no "?", and count from Monday.
  return /(?<![#/\d])\d/.test(weekday)
    ? 'Six or seven fields are Quartz, where 1 is Sunday. If that is meant, write "?" as the day of the month. Names, as in MON-FRI, need no "?".'
    : undefined;
}

function syntaxMistake(expression: Expression): string | undefined {
  const result = Cron.validate(...forCroner(expression, 'UTC'));
  if (result.valid || result.field === undefined) return undefined;
  const weekdays = expression.isQuartz ? QUARTZ_WEEKDAYS : UNIX_WEEKDAYS;
  const hint = FIELD_HINTS.get(result.field) ?? weekdays;
  const name = result.field === 'dayOfWeek' ? 'weekday' : result.field;
  return `The ${name} field cannot be "${result.value}". ${hint} A range goes upwards, and a step fits inside the field.`;
}

/**
 * croner would try each second of such an hour for 400 years, and stall whoever asked. One time
 * in each hour gives the same answer quickly.
 */
function isAlwaysSkipped(expression: Expression, timezone: string): boolean {
  const { second, minute, hour, month } = expression;
  const isFixedTime = !/[*?/]/.test(second + minute + hour);
  if (timezone === 'UTC' || isFixedTime || month === '*') return false;
  const hourly = { ...expression, second: '0', minute: '59/60', year: '*' };
  return cronerOf(hourly, timezone).nextRun(RECENT_ZONE_RULES) === null;
}
