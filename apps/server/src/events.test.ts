import { expect, test, vi } from 'vitest';
import { NO_PEERS } from './cluster/peers.ts';
import { tellEvents } from './cluster/share-events.ts';
import { Events } from './events.ts';

test("a peer's event is not passed on, but one that its listener emits is", () => {
  const events = new Events();
  const tell = vi.fn();
  events.on('draft', (flow) => events.emit('run', { id: 'a', flow, status: 'queued' }, undefined));
  tellEvents(events, { ...NO_PEERS, tell });
  events.emitFromPeer('draft', 'job', 2);
  expect(tell.mock.calls).toStrictEqual([
    ['event', { name: 'run', values: [{ id: 'a', flow: 'job', status: 'queued' }] }],
  ]);
});
