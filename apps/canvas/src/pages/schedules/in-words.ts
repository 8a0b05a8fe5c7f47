import cronstrue from 'cronstrue';

export interface Timing {
  cron?: string | undefined;
  every?: string | undefined;
  timezone?: string | undefined;
}

const INTERVAL = /^(\d+) ?(s|m|h|d|seconds?|minutes?|hours?|days?)$/;
const UNITS = ['second', 'minute', 'hour', 'day'];
const UNIX_FIELDS = 5;

/** Such as "At 06:00, Monday to Friday". Gives the expression itself if that is wrong. */
export function scheduleInWords({ cron, every = '' }: Timing): string {
  return cron === undefined ? intervalInWords(every) : cronInWords(cron);
}

function intervalInWords(every: string): string {
  const [, digits, written = ''] = INTERVAL.exec(every) ?? [];
  const count = Number(digits);
  const unit = UNITS.find((name) => name[0] === written[0]);
  if (!unit || count === 0) return every;
  return count === 1 ? `Every ${unit}` : `Every ${count} ${unit}s`;
}

function cronInWords(cron: string): string {
  const fields = cron.trim().split(/\s+/);
  // cronstrue also reads names such as `@daily`, which the scheduler does not.
  if (fields.length < UNIX_FIELDS) return cron;
  try {
    const words = cronstrue.toString(fields.join(' '), {
      use24HourTimeFormat: true,
      // Sunday is 0 in Unix's numbering, and 1 in Quartz's.
      dayOfWeekStartIndexZero: fields.length === UNIX_FIELDS,
    });
    const isDaily = /^At \d[\d:, and]+$/.test(words);
    return isDaily
      ? `${words}, every day`
      : words.replaceAll(' through ', ' to ').replace(', only on ', ', on ');
  } catch {
    return cron;
  }
}
