import { DateTime } from 'luxon';
import { expect, it } from 'vitest';
import { formula } from '../index.ts';

const DATES = [
  '2024-02-29',
  '2024-03-31T00:59:59.999Z',
  '2024-03-31T01:00:00Z',
  '2024-10-27T02:30:00+02:00',
  '2024-10-27T02:30:00+01:00',
  '1890-12-31T23:59:59-09:30',
  '0045-01-05',
  '-000001-03-01T00:00:00Z',
  '9999-12-31T23:59:59.500Z',
  '2024-01-31T24:00:00Z',
  '2024-03-05T14:30',
];
const ZONES = [undefined, 'Europe/Paris', 'UTC+5:30'];
const optionsIn = (zone = 'utc') => ({ zone, locale: 'en-US' });
const evaluate = async (source: string, record: object) => formula(source).evaluate(record);
const CASES = DATES.flatMap((date) => ZONES.map((zone) => ({ date, zone })));

it.for(CASES)(
  'adds to, measures and writes $date in $zone as Luxon does',
  async ({ date, zone }) => {
    const time = DateTime.fromISO(date, optionsIn(zone));
    const other = DateTime.fromISO(DATES[1], optionsIn(zone));
    for (const unit of ['weeks', 'days', 'hours', 'seconds']) {
      const record = { date, zone, unit, other: DATES[1] };
      for (const amount of [1, -400, 1.5]) {
        expect(await evaluate(`$dateAdd(date, ${amount}, unit, zone)`, record)).toBe(
          time.plus({ [unit]: amount }).toISO(),
        );
      }
      expect(await evaluate('$dateDiff(date, other, unit, zone)', record)).toBe(
        Math.trunc(other.diff(time, unit).get(unit)) + 0,
      );
    }
    for (const pattern of [
      "yyyy-MM-dd'T'HH:mm:ss.SSS",
      'd/M/yyyy  H:m:s',
      "dd'.''.'MMM yy",
      'yyyyy ZZ',
    ]) {
      expect(await evaluate('$formatDate(date, pattern, zone)', { date, pattern, zone })).toBe(
        time.toFormat(pattern),
      );
    }
  },
);

it.for(['2023-02-29', '2024-04-31T00:00:00Z', '2024-13-01', '2024-01-00', '2024-01-01T00:60:00Z'])(
  'takes %s for no date',
  async (date) => expect(await evaluate('$isDate(date)', { date })).toBe(false),
);

it('reads figures as Luxon does', async () => {
  const texts = [
    '5/3/2024 7:05',
    '31/03/2024 02:30',
    '30/2/2024 1:00',
    '5/3/24 1:00',
    '5/3/2024\u00a07:05',
    '2024111',
    '20240229',
    '2024x02',
    '2024.02',
  ];
  for (const pattern of ['d/M/yyyy H:mm', "dd'/'MM'/'yyyy HH:mm", 'yyyyMd', 'yyyy.MM']) {
    for (const text of texts) {
      const expected = DateTime.fromFormat(text, pattern, optionsIn('Europe/Paris'))
        .toUTC()
        .toISO();
      const source = '$isDate(text, pattern) ? $parseDate(text, pattern, "Europe/Paris") : null';
      expect(await evaluate(source, { text, pattern })).toBe(expected);
    }
  }
});
