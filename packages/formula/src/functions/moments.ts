import { DataError, excerpt, offsetsByDay, remembered } from '@millrace/values';
import { DateTime, type DateTimeOptions, FixedOffsetZone, IANAZone, Info, type Zone } from 'luxon';

const MOST_ZONES = 100;

export const zoneNamed = remembered(MOST_ZONES, (name: string): Zone | undefined => {
  if (/^(?:local|system|default)$/i.test(name)) return undefined;
  const found = Info.normalizeZone(/^[+-]/.test(name) ? `UTC${name}` : name);
  if (!found.isValid) return undefined;
  if (found.isUniversal) return found;
  const offset = offsetsByDay((moment) => found.offset(moment));
  return Object.assign(new IANAZone(found.name), { offset });
});

/** Left unstated, the zone and the locale would be those of the machine. */
export function optionsFor(zone: Zone | undefined): DateTimeOptions {
  return { zone: zone ?? FixedOffsetZone.utcInstance, locale: 'en-US' };
}

/** Luxon would also take a time alone, and put it on today's date. */
const STARTS_WITH_DATE = /^(?:[+-]\d\d)?\d{4}(?:$|-|\d{3,4}(?:T|$)|W)/;

export function readIso(given: string, zone?: Zone): DateTime<true> | undefined {
  const moment = usualMoment(given, zone);
  const usual = moment === undefined ? undefined : DateTime.fromMillis(moment, optionsFor(zone));
  if (usual?.isValid) return usual;
  const iso = given.trim().replace(/^(\d{4}-\d\d-\d\d) (?=\d)/, '$1T');
  if (!STARTS_WITH_DATE.test(iso)) return undefined;
  const time = DateTime.fromISO(iso, optionsFor(zone));
  return time.isValid ? time : undefined;
}

export function timeOf(given: string, zone?: Zone): DateTime<true> {
  const time = readIso(given, zone);
  if (time) return time;
  throw new DataError(
    `${excerpt(given, 60)} is not an ISO 8601 date. $parseDate reads other forms.`,
  );
}

export function isoOf(time: DateTime): string {
  const iso = time.toISO();
  if (iso === null) throw new DataError('The date is out of range.');
  return iso;
}

/** What `Date` reads just as Luxon does, and far sooner. */
const USUAL_DATE =
  /^[1-9]\d{3}-(?:0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(T(?:[01]\d|2[0-3]):\d\d:\d\d(?:\.\d{3})?(?:Z|[+-]\d\d:\d\d))?$/;

function usualMoment(given: string, zone: Zone | undefined): number | undefined {
  const [, day, clock] = USUAL_DATE.exec(given) ?? [];
  if (day === undefined || (clock === undefined && zone !== undefined)) return undefined;
  // `Date` takes 30 February for a day in March.
  if (day > '28' && new Date(given.slice(0, 10)).getUTCDate() !== Number(day)) return undefined;
  const moment = Date.parse(given);
  return Number.isNaN(moment) ? undefined : moment;
}

/** Milliseconds since 1970. */
export function momentOf(given: string, zone?: Zone): number {
  return usualMoment(given, zone) ?? timeOf(given, zone).toMillis();
}

/** A moment as ISO 8601 text, in UTC unless a zone is given. */
export function isoAt(moment: number, zone?: Zone): string {
  const date = new Date(moment);
  if (zone === undefined && !Number.isNaN(date.getTime())) return date.toISOString();
  return isoOf(DateTime.fromMillis(moment, optionsFor(zone)));
}

type Lengths = Readonly<Record<string, number>>;
const ON_ANY_CLOCK: Lengths = { millisecond: 1, second: 1000, minute: 60_000, hour: 3_600_000 };
const IN_UTC: Lengths = { ...ON_ANY_CLOCK, day: 86_400_000, week: 604_800_000 };

/** The milliseconds in a unit, unless that depends on the calendar. */
export function fixedLengthOf(unit: string, zone: Zone | undefined): number | undefined {
  return (zone === undefined ? IN_UTC : ON_ANY_CLOCK)[unit];
}
