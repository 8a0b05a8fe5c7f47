import { messageOf } from '@millrace/values';
import { keepPreviousData } from '@tanstack/react-query';
import { useApi } from '../../api/queries.ts';
import { Notice } from '../../ui/display.tsx';
import { moment } from '../../ui/format.ts';
import { Time } from '../../ui/time.tsx';
import { scheduleInWords, type Timing } from './in-words.ts';
import styles from './schedules.module.css';

export { scheduleInWords, type Timing };

const SOONEST_REFETCH_MILLISECONDS = 1000;
const LATEST_REFETCH_MILLISECONDS = 3_600_000;

/** It asks again when the first of the times has passed. */
export function useNextTimes({ cron, every, timezone = 'UTC' }: Timing) {
  return useApi(
    'GET /api/schedule-times',
    { query: { cron, every, timezone, check: 'true' } },
    {
      placeholderData: keepPreviousData,
      refetchInterval({ state }) {
        const first = state.data?.times[0];
        if (!first) return false;
        const wait = Math.max(Date.parse(first) - Date.now(), SOONEST_REFETCH_MILLISECONDS);
        return Math.min(wait, LATEST_REFETCH_MILLISECONDS);
      },
    },
  );
}

/** By the clock of the schedule's zone, or of UTC while that is not one that the browser knows. */
function formatsIn(timeZone: string, times: readonly string[]) {
  const thisYear = String(new Date().getUTCFullYear());
  const year = times.every((time) => time.startsWith(thisYear)) ? undefined : 'numeric';
  const timeStyle = times.every((time) => time.endsWith(':00.000Z')) ? 'short' : 'medium';
  try {
    const date = { weekday: 'short', day: 'numeric', month: 'short', year, timeZone } as const;
    return {
      zone: timeZone,
      day: new Intl.DateTimeFormat('en-GB', date),
      clock: new Intl.DateTimeFormat('en-GB', { timeStyle, timeZone }),
    };
  } catch {
    return formatsIn('UTC', times);
  }
}

export function TimeList({ times, timezone = 'UTC' }: { times: string[]; timezone?: string }) {
  if (times.length === 0) return <p className="muted">It has no time left to run.</p>;
  const { zone, day, clock } = formatsIn(timezone, times);
  return (
    <ol aria-label={`Next times, in ${zone}`} className={styles.times}>
      {times.map((time) => (
        <li key={time}>
          <time dateTime={time} title={moment(time)}>
            <span className="muted">{day.format(new Date(time))}</span>{' '}
            {clock.format(new Date(time))}
          </time>
        </li>
      ))}
    </ol>
  );
}

/** The schedule in words, and its next five times. */
export function NextTimes(timing: Timing) {
  const { data, error } = useNextTimes(timing);
  if (error) return <Notice tone="warn">{messageOf(error)}</Notice>;
  if (!data) return null;
  const { times, problems } = data;
  // The form around it shows each mistake at its field.
  if (problems) return <p className="muted">Its next times appear once the schedule is right.</p>;
  return (
    <div className={styles.preview}>
      <strong>{scheduleInWords(timing)}</strong>
      {times[0] && (
        <p className="muted">
          Next <Time at={times[0]} />. Times are in {timing.timezone ?? 'UTC'}.
        </p>
      )}
      <TimeList times={times} timezone={timing.timezone} />
    </div>
  );
}
