export type Period = 'hourly' | 'daily' | 'weekdays' | 'weekly' | 'monthly';

/** A schedule that can be picked without writing cron. Each period uses only some of the parts. */
export interface UsualSchedule {
  period: Period;
  minute: number;
  hour: number;
  /** From 0, which is Sunday. */
  weekday: number;
  /** Of the month. */
  day: number;
}

export const FIRST_SCHEDULE: UsualSchedule = {
  period: 'daily',
  minute: 0,
  hour: 6,
  weekday: 1,
  day: 1,
};

/** Every month has this day. */
export const LAST_USUAL_DAY = 28;

const PERIODS: readonly Period[] = ['hourly', 'daily', 'weekdays', 'weekly', 'monthly'];

export function cronOf({ period, minute, hour, weekday, day }: UsualSchedule): string {
  const hoursAndDays = {
    hourly: '* * * *',
    daily: `${hour} * * *`,
    weekdays: `${hour} * * 1-5`,
    weekly: `${hour} * * ${weekday}`,
    monthly: `${hour} ${day} * *`,
  };
  return `${minute} ${hoursAndDays[period]}`;
}

/** The usual schedule that `cronOf` would write in just this way, if there is one. */
export function usualScheduleOf(cron: string): UsualSchedule | undefined {
  const [minute, hour, day, , weekday] = cron.split(' ');
  const within = (text: string | undefined, least: number, most: number) =>
    /^\d+$/.test(text ?? '') && Number(text) >= least && Number(text) <= most
      ? Number(text)
      : undefined;
  const parts = {
    minute: within(minute, 0, 59) ?? FIRST_SCHEDULE.minute,
    hour: within(hour, 0, 23) ?? FIRST_SCHEDULE.hour,
    weekday: within(weekday, 0, 6) ?? FIRST_SCHEDULE.weekday,
    day: within(day, 1, LAST_USUAL_DAY) ?? FIRST_SCHEDULE.day,
  };
  return PERIODS.map((period) => ({ period, ...parts })).find((usual) => cronOf(usual) === cron);
}
