import type { EventEmitter } from 'node:events';
import type { EventArguments, Events } from '../events.ts';
import { NO_PEERS, type Peers } from './peers.ts';

/** Not `flow`, which a process may announce only once it has read the change itself. */
const SHARED = ['run', 'reply', 'directRuns', 'progress', 'log', 'draft', 'refusal'] as const;

export interface SharedEvent {
  name: (typeof SHARED)[number];
  values: EventArguments[(typeof SHARED)[number]];
}

/** Passes this process's events to its peers. */
export function tellEvents(events: Events, peers: Peers): void {
  for (const name of SHARED) {
    events.on(name, (...values: SharedEvent['values']) => {
      if (!events.isFromPeer) peers.tell('event', { name, values });
    });
  }
}

/** Makes each process's events those of all. */
export function shareEvents(events: Events, peers: Peers): void {
  if (peers === NO_PEERS) return;
  tellEvents(events, peers);
  const emitter: Pick<EventEmitter, 'emit'> = events;
  peers.hear('event', ({ name, values }) => {
    events.isFromPeer = true;
    try {
      emitter.emit(name, ...values);
    } finally {
      events.isFromPeer = false;
    }
  });
}
