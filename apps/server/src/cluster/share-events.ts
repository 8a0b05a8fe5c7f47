import type { EventArguments, Events } from '../events.ts';
import { oldNewsFilter } from './old-news.ts';
import { NO_PEERS, type Peers } from './peers.ts';

/** Not `flow`, which a process may announce only once it has read the change itself. */
const SHARED = ['run', 'reply', 'directRuns', 'progress', 'log', 'draft', 'refusal'] as const;

/** A message goes to every process, so the one server that wants a larger reply reads the store. */
const LONGEST_REPLY = 8192;

export interface SharedEvent {
  name: (typeof SHARED)[number];
  values: EventArguments[(typeof SHARED)[number]];
}

/** Passes this process's events to its peers. */
export function tellEvents(events: Events, peers: Peers): void {
  for (const name of SHARED) {
    events.on(name, (...values: SharedEvent['values']) => {
      if (events.isFromPeer || isLongReply(values)) return;
      // JSON would make a null of it.
      if (values.at(-1) === undefined) values.pop();
      peers.tell('event', { name, values });
    });
  }
}

/** Makes each process's events those of all. */
export function shareEvents(events: Events, peers: Peers): void {
  if (peers === NO_PEERS) return;
  tellEvents(events, peers);
  const isOldNews = oldNewsFilter(events);
  peers.hear('event', (event) => {
    if (!isOldNews(event)) events.emitFromPeer(event.name, ...event.values);
  });
}

function isLongReply([, detail]: SharedEvent['values']): boolean {
  return typeof detail === 'object' && detail.body.length > LONGEST_REPLY;
}
