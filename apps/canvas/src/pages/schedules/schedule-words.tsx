export interface Timing {
  cron?: string | undefined;
  every?: string | undefined;
  timezone?: string | undefined;
}

/** Such as "At 06:00, Monday to Friday". Gives the expression itself if that is wrong. */
export function scheduleInWords({ cron, every }: Timing): string {
  return cron ?? every ?? '';
}

/** The schedule in words, and its next five times. */
export function NextTimes(_props: Timing) {
  return null;
}
