const DAY = 24 * 60 * 60 * 1000;
const MOST_DAYS = 10_000;

/** Keeps the answers of `work`. Keys may be data, so it starts afresh once it has `most`. */
export function remembered<Key, Answer>(
  most: number,
  work: (key: Key) => Answer,
): (key: Key) => Answer {
  const answers = new Map<Key, { answer: Answer }>();
  return (key) => {
    const known = answers.get(key);
    if (known) return known.answer;
    if (answers.size === most) answers.clear();
    const answer = work(key);
    answers.set(key, { answer });
    return answer;
  };
}

/** Asking a zone is slow, so it is asked about each moment only on a day when its clocks change. */
export function offsetsByDay(offsetAt: (moment: number) => number): (moment: number) => number {
  const atStartOf = remembered(MOST_DAYS, (day: number) => offsetAt(day * DAY));
  return (moment) => {
    const day = Math.floor(moment / DAY);
    const offset = atStartOf(day);
    return offset === atStartOf(day + 1) ? offset : offsetAt(moment);
  };
}
