import { expect, test } from 'vitest';
import { Events } from '../events.ts';
import { oldNewsFilter } from './old-news.ts';

test("word of a run's status or progress is old once the run has ended", () => {
  const events = new Events();
  const isOldNews = oldNewsFilter(events);
  const areOld = (id: string) => [
    isOldNews({ name: 'run', values: [{ id, flow: 'sync', status: 'running' }] }),
    isOldNews({ name: 'progress', values: [{ id, flow: 'sync', blocks: {} }] }),
    isOldNews({ name: 'log', values: [{ id, flow: 'sync' }] }),
  ];
  events.emit('run', { id: 'ended', flow: 'sync', status: 'succeeded' });
  events.emit('run', { id: 'requeued', flow: 'sync', status: 'queued' });

  expect(areOld('ended')).toEqual([true, true, false]);
  expect(areOld('requeued')).toEqual([false, false, false]);
});
