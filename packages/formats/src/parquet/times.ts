import type { TimeUnit } from 'hyparquet/src/types.js';

const DAY_MILLISECONDS = 86_400_000;
export const UNIT_DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 } as const;

/** Databases keep their date and time "infinity" as the largest value of the type. */
const ENDLESS_DAYS = 2 ** 31 - 1;
const ENDLESS_TICKS = 2n ** 63n - 1n;

export function dateOfDays(days: number): string {
  if (Math.abs(days) === ENDLESS_DAYS) return endless(days);
  return secondsText(days * DAY_MILLISECONDS).slice(0, -'T00:00:00'.length);
}

export function daysOfDate(date: string): number {
  return Date.parse(date) / DAY_MILLISECONDS;
}

/** A fraction has 3, 6 or 9 digits, as it needs. */
export function timestampFormatter(unit: TimeUnit, zone: 'Z' | ''): (ticks: bigint) => string {
  const digits = UNIT_DIGITS[unit];
  const perSecond = 10n ** BigInt(digits);
  return (ticks) => {
    if (unit !== 'NANOS' && (ticks === ENDLESS_TICKS || -ticks === ENDLESS_TICKS))
      return endless(ticks);
    const fraction = ((ticks % perSecond) + perSecond) % perSecond;
    const time = secondsText(Number((ticks - fraction) / perSecond) * 1000);
    if (fraction === 0n) return time + zone;
    return `${time}.${String(fraction)
      .padStart(digits, '0')
      .replace(/(?:000)+$/, '')}${zone}`;
  };
}

/** Of a time such as `2026-03-04T09:30:00.250Z`: `25`. */
export function fractionOf(time: string): string {
  const point = time.indexOf('.');
  return point === -1 ? '' : time.slice(point + 1, -1).replace(/0+$/, '');
}

function millisecondsOfWholeSeconds(time: string): number {
  const point = time.indexOf('.');
  return Date.parse(point === -1 ? time : `${time.slice(0, point)}Z`);
}

export function ticksOf(time: string, unit: TimeUnit): bigint {
  const digits = UNIT_DIGITS[unit];
  const whole = BigInt(millisecondsOfWholeSeconds(time)) * 10n ** BigInt(digits - 3);
  return whole + BigInt(fractionOf(time).padEnd(digits, '0'));
}

function endless(signed: number | bigint): string {
  return signed < 0 ? '-infinity' : 'infinity';
}

function secondsText(milliseconds: number): string {
  const date = new Date(milliseconds);
  if (Number.isNaN(date.getTime())) throw new RangeError('a date is past the year 275760');
  return date.toISOString().slice(0, -'.000Z'.length);
}
