import type { Problem } from '../problem.ts';
import { cronMistake, readCron } from './cron.ts';
import type { Timing } from './schedule.ts';
import { zoneMistake } from './time-zone.ts';

const DAY = 86_400_000;
const LONGEST_INTERVAL = 366 * DAY;
const INTERVAL = /^(\d+) ?(s|m|h|d|seconds?|minutes?|hours?|days?)$/;
const UNIT_BY_INITIAL: Readonly<Record<string, number>> = {
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: DAY,
};

/** The times at which a schedule falls due, in Unix milliseconds. */
export interface Ticks {
  firstAfter(time: number): number | undefined;
  /** It may be `time` itself. */
  lastUntil(time: number): number | undefined;
}

/** 0 for text that is no interval. */
function millisecondsOf(every: string): number {
  const [, count = '0', unit = ''] = INTERVAL.exec(every) ?? [];
  return Number(count) * (UNIT_BY_INITIAL[unit.charAt(0)] ?? 0);
}

/** For a timing that has no problems. */
export function ticksOf({ cron, every = '', timezone }: Timing): Ticks {
  if (cron === undefined) return intervalTicks(millisecondsOf(every));
  const times = readCron(cron, timezone);
  return {
    firstAfter: (time) => times.nextRun(new Date(time))?.getTime(),
    lastUntil: (time) => times.previousRuns(1, new Date(time + 1))[0]?.getTime(),
  };
}

/** Counted from 1970, so that nothing can shift the phase, and "1h" and "1d" meet at midnight. */
function intervalTicks(interval: number): Ticks {
  const lastUntil = (time: number) => Math.floor(time / interval) * interval;
  return { lastUntil, firstAfter: (time) => lastUntil(time) + interval };
}

/** Each names its setting inside the schedule, if it has one. */
export function timingProblems({ cron, every, timezone }: Timing): Problem[] {
  const at = (setting: string, message: string | undefined) =>
    message === undefined ? [] : [{ setting, message }];

  if (cron !== undefined && every === undefined) {
    const wrongZone = zoneMistake(timezone);
    const wrongCron = cronMistake(cron, wrongZone ? 'UTC' : timezone);
    return [...at('cron', wrongCron), ...at('timezone', wrongZone)];
  }
  if (every !== undefined && cron === undefined) {
    const needlessZone = 'An interval has no zone. For a local time of day, use "cron".';
    return [
      ...at('every', intervalMistake(every)),
      ...at('timezone', timezone === 'UTC' ? undefined : needlessZone),
    ];
  }
  return [{ message: 'A schedule has either "cron" or "every".' }];
}

function intervalMistake(every: string): string | undefined {
  const interval = millisecondsOf(every);
  if (interval > 0 && interval <= LONGEST_INTERVAL) return undefined;
  return 'Expected a whole number and a unit, as in "30s", "15m", "6h" or "1d", from 1 second to 366 days.';
}
