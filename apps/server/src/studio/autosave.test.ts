import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { saying } from '../flows/test-flows.ts';
import { SEND_INTERVAL } from '../runs/watchers.ts';
import { FakeClock } from '../test-clock.ts';
import { ADMIN_TOKEN } from '../test-server.ts';
import { testStudio } from './test-studio.ts';

test('saves and samples make one audit entry in ten minutes, and no line in the usual log', async () => {
  const clock = new FakeClock(new Date().toISOString());
  const { call, saveDraft, samples, services } = await testStudio({ clock });
  const logged = vi.spyOn(services.log, 'info');
  const actions = async () =>
    (await call('GET', '/api/audit')).body.entries.map(({ action }) => action).reverse();

  for (const message of ['a', 'b', 'c']) {
    await saveDraft(saying(message));
    await samples(saying(message).blocks, 'say');
  }
  expect(await actions()).toEqual(['flow.create', 'flow.save', 'flow.sample']);
  await clock.advance(600_000);
  await saveDraft(saying('d'));
  await call('PUT', '/api/flows/job/draft', { revision: 1, document: saying('stale') });
  expect((await actions()).slice(3)).toEqual(['flow.save']);

  const lines = logged.mock.calls
    .map(([line]) => line)
    .filter(({ path }) => /draft|samples/.test(path));
  expect(lines).toMatchObject([{ status: 409 }]);
});

test('other editors hear of a save, and nothing that runs does', async () => {
  const clock = new FakeClock(new Date().toISOString());
  const { url, saveDraft, services } = await testStudio({ clock });
  const reloads = vi.fn();
  services.events.on('flow', reloads);
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const socket = new WebSocket(`${url}/api/events?flow=job`, { headers });
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');

  const heard = once(socket, 'message');
  for (const message of ['a', 'b', 'b']) await saveDraft(saying(message));
  await clock.advance(SEND_INTERVAL);
  expect(JSON.parse((await heard)[0]).events).toEqual([
    { type: 'draft', flow: 'job', revision: 3 },
  ]);
  expect(reloads).not.toHaveBeenCalled();
});
