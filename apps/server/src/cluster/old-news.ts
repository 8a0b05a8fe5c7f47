import { BoundedCache } from '../bounded-cache.ts';
import { type Events, hasEnded } from '../events.ts';
import type { SharedEvent } from './share-events.ts';

const MOST_REMEMBERED = 50_000;

/**
 * Different processes' messages keep no order, and one that was paused sends its own long after.
 * A run's end is final, so any later word of that run's status or progress is out of date.
 */
export function oldNewsFilter(events: Events): (event: SharedEvent) => boolean {
  const ended = new BoundedCache<true>({ size: MOST_REMEMBERED });
  events.on('run', ({ id, status }) => hasEnded(status) && ended.set(id, true));
  return ({ name, values: [subject] }) =>
    (name === 'run' || name === 'progress') &&
    typeof subject === 'object' &&
    ended.get(subject.id) === true;
}
