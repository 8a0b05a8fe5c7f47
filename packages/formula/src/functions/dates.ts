import { DataError, excerpt } from '@millrace/values';
import { DateTime, type Zone } from 'luxon';
import { formatTime, parseTime } from './date-patterns.ts';
import { define } from './define.ts';
import {
  fixedLengthOf,
  isoAt,
  isoOf,
  momentOf,
  optionsFor,
  readIso,
  timeOf,
  zoneNamed,
} from './moments.ts';
import { anything, number, oneOf, optional, type Parameter, text, UNFIT } from './parameters.ts';

/** Unlike `text`, this refuses a number: 20240305 could be a day or a Unix time. */
function date(name: string): Parameter<string> {
  return {
    name,
    expects: 'a date as ISO 8601 text',
    read: (given) => (typeof given === 'string' ? given : UNFIT),
  };
}

const zone: Parameter<Zone> = {
  name: 'zone',
  expects: 'a time zone such as "Europe/Paris" or "UTC+2"',
  read: (given) => (typeof given === 'string' && zoneNamed(given)) || UNFIT,
};

const UNITS = [
  'year',
  'quarter',
  'month',
  'week',
  'day',
  'hour',
  'minute',
  'second',
  'millisecond',
] as const;

const singularUnit = oneOf('unit', UNITS);
const unit: typeof singularUnit = {
  ...singularUnit,
  read: (given) => singularUnit.read(typeof given === 'string' ? given.replace(/s$/, '') : given),
};

function fromMillis(millis: number, inZone: Zone | undefined): string {
  return isoAt(Math.round(millis), inZone);
}

export const DATE_FUNCTIONS = [
  define({
    name: 'parseDate',
    description:
      "Reads a date and gives it as ISO 8601 text in UTC. The pattern is strftime's if it holds a `%`, and otherwise Luxon's. Without one, ISO 8601 and the dates of e-mail and HTTP headers are read. The zone is that of text which names none. Blank text gives null.",
    parameters: [text('text'), optional(text('pattern')), optional(zone)],
    examples: [
      ['$parseDate("5/3/2024", "%d/%m/%Y")', '2024-03-05T00:00:00.000Z'],
      [
        '$parseDate("05.03.2024 14:30", "dd.MM.yyyy HH:mm", "Europe/Paris")',
        '2024-03-05T13:30:00.000Z',
      ],
      ['$parseDate("Tue, 05 Mar 2024 14:30:00 GMT")', '2024-03-05T14:30:00.000Z'],
    ],
    run(given, pattern, inZone) {
      if (given.trim() === '') return null;
      const options = optionsFor(inZone);
      const time =
        pattern === undefined
          ? (readIso(given, inZone) ?? DateTime.fromRFC2822(given, options))
          : parseTime(given, pattern, options);
      if (time?.isValid) return isoAt(time.toMillis());
      const wanted =
        pattern === undefined
          ? 'that can be read without a pattern'
          : `of the form ${excerpt(pattern)}`;
      throw new DataError(`${excerpt(given, 60)} is not a date ${wanted}.`);
    },
  }),
  define({
    name: 'formatDate',
    description:
      "Writes a date in English, in UTC unless a zone is given. The pattern is strftime's if it holds a `%` (`%Y %y %m %B %b %d %e %j %A %a %u %w %G %V %H %I %p %M %S %L %f %z %:z %Z %s %F %D %T %R %%`, and `%-d` for no leading zero), and otherwise Luxon's.",
    parameters: [date('date'), text('pattern'), optional(zone)],
    examples: [
      ['$formatDate("2024-03-05T14:30:00Z", "%Y%m%d_%H%M")', '20240305_1430'],
      ['$formatDate("2024-03-05T23:30:00Z", "d MMMM yyyy", "Asia/Tokyo")', '6 March 2024'],
    ],
    run: (given, pattern, inZone) => formatTime(timeOf(given, inZone), pattern),
  }),
  define({
    name: 'isDate',
    description: 'Whether text is a real date in ISO 8601, or in the pattern if one is given.',
    parameters: [text('text'), optional(text('pattern'))],
    examples: [
      ['$isDate("2024-02-29")', true],
      ['$isDate("30/02/2024", "%d/%m/%Y")', false],
    ],
    run: (given, pattern) =>
      Boolean(pattern ? parseTime(given, pattern, optionsFor(undefined)) : readIso(given)),
  }),
  define({
    name: 'asDate',
    description:
      'An ISO 8601 date as text in UTC, which compares in the order of time. Anything else gives nothing, so a comparison with it never fails.',
    parameters: [anything('value')],
    examples: [
      ['$asDate("2024-03-05T14:30+02:00")', '2024-03-05T12:30:00.000Z'],
      ['$asDate("soon")'],
    ],
    run: (given) => (typeof given === 'string' ? readIso(given)?.toISO() : undefined),
  }),
  define({
    name: 'toZone',
    description: "The same moment on another zone's clock. Text with no zone is taken as UTC.",
    parameters: [date('date'), zone],
    examples: [
      ['$toZone("2024-07-01T12:00:00Z", "Europe/Paris")', '2024-07-01T14:00:00.000+02:00'],
    ],
    run: (given, inZone) => isoAt(momentOf(given), inZone),
  }),
  define({
    name: 'dateAdd',
    description:
      "Adds an amount, which may be negative, of `years`, `quarters`, `months`, `weeks`, `days`, `hours`, `minutes`, `seconds` or `milliseconds`. Days and longer units follow the zone's calendar.",
    parameters: [date('date'), number('amount'), unit, optional(zone)],
    examples: [
      ['$dateAdd("2024-01-31", 1, "month")', '2024-02-29T00:00:00.000Z'],
      [
        '$dateAdd("2024-03-30T12:00:00+01:00", 1, "day", "Europe/Paris")',
        '2024-03-31T12:00:00.000+02:00',
      ],
    ],
    run(given, amount, per, inZone) {
      const length = Number.isInteger(amount) && fixedLengthOf(per, inZone);
      if (length) return isoAt(momentOf(given, inZone) + amount * length, inZone);
      return isoOf(timeOf(given, inZone).plus({ [per]: amount }));
    },
  }),
  define({
    name: 'dateDiff',
    description:
      'How many whole units pass from the first date to the second: negative if the second is earlier. The units are those of `$dateAdd`.',
    parameters: [date('from'), date('to'), unit, optional(zone)],
    examples: [
      ['$dateDiff("2024-03-01", "2024-03-05T18:00:00Z", "days")', 4],
      ['$dateDiff("2024-03-01", "2023-01-15", "years")', -1],
    ],
    run(from, to, per, inZone) {
      const length = fixedLengthOf(per, inZone);
      const units = length
        ? (momentOf(to, inZone) - momentOf(from, inZone)) / length
        : timeOf(to, inZone).diff(timeOf(from, inZone), per).get(per);
      // Adding zero turns -0 into 0.
      return Math.trunc(units) + 0;
    },
  }),
  define({
    name: 'startOf',
    description:
      'The first moment of the year, quarter, month, week, day, hour, minute or second that holds a date. Weeks start on Monday.',
    parameters: [date('date'), unit, optional(zone)],
    examples: [
      ['$startOf("2024-03-07T14:30:00Z", "week")', '2024-03-04T00:00:00.000Z'],
      [
        '$startOf("2024-03-07T02:00:00Z", "day", "America/New_York")',
        '2024-03-06T00:00:00.000-05:00',
      ],
    ],
    run: (given, per, inZone) => isoOf(timeOf(given, inZone).startOf(per)),
  }),
  define({
    name: 'endOf',
    description: 'The last millisecond of the period that `$startOf` begins.',
    parameters: [date('date'), unit, optional(zone)],
    examples: [['$endOf("2024-02-10", "month")', '2024-02-29T23:59:59.999Z']],
    run: (given, per, inZone) => isoOf(timeOf(given, inZone).endOf(per)),
  }),
  define({
    name: 'datePart',
    description:
      'One part of a date as a number: a unit of `$dateAdd` in the singular, `weekday` (1 is Monday) or `dayOfYear`. Weeks are numbered as in ISO 8601.',
    parameters: [date('date'), oneOf('part', [...UNITS, 'weekday', 'dayOfYear']), optional(zone)],
    examples: [
      ['$datePart("2024-08-15", "quarter")', 3],
      ['$datePart("2024-12-30", "week")', 1],
    ],
    run(given, part, inZone) {
      const time = timeOf(given, inZone);
      if (part === 'week') return time.weekNumber;
      return part === 'dayOfYear' ? time.ordinal : time[part];
    },
  }),
  define({
    name: 'toUnix',
    description: 'A date as whole seconds since 1970.',
    parameters: [date('date')],
    examples: [['$toUnix("2024-03-05T14:30:00Z")', 1709649000]],
    run: (given) => Math.floor(momentOf(given) / 1000),
  }),
  define({
    name: 'fromUnix',
    description: 'Seconds since 1970 as a date.',
    parameters: [number('seconds'), optional(zone)],
    examples: [['$fromUnix(1709649000)', '2024-03-05T14:30:00.000Z']],
    run: (seconds, inZone) => fromMillis(seconds * 1000, inZone),
  }),
  define({
    name: 'toUnixMillis',
    description:
      'A date as milliseconds since 1970. It reads more of ISO 8601 than `$toMillis` does.',
    parameters: [date('date')],
    examples: [['$toUnixMillis("2024-03-05 14:30")', 1709649000000]],
    run: (given) => momentOf(given),
  }),
  define({
    name: 'fromUnixMillis',
    description: 'Milliseconds since 1970 as a date.',
    parameters: [number('milliseconds'), optional(zone)],
    examples: [['$fromUnixMillis(1709649000250, "+05:30")', '2024-03-05T20:00:00.250+05:30']],
    run: fromMillis,
  }),
];
