import { given } from '@millrace/testing';
import { expect, it, vi } from 'vitest';
import { FakeClock } from '../test-clock.ts';
import { testServer } from '../test-server.ts';

const START = '2027-01-01T00:30Z';

it('runs a tick in a worker, and shows the last and next times', async () => {
  const clock = new FakeClock(START);
  const { call, publish, ended } = await testServer({ clock });
  const hourly = { type: 'schedule', cron: '0 * * * *', mode: 'full', inputs: { region: 'us' } };
  const message = '{{ $input.region }} {{ $run.mode }} {{ $run.scheduledFor }}';
  await publish('sync', {
    inputs: { region: { required: true } },
    triggers: { hourly },
    blocks: { rows: given([{}]), tell: { type: 'fail', from: 'rows', with: { message } } },
  });
  const schedule = async () => (await call('GET', '/api/flows/sync/schedules')).body.schedules[0];
  expect(await schedule()).toMatchObject({ lastAt: null, nextAt: '2027-01-01T01:00:00.000Z' });

  await clock.advance(45 * 60_000);
  await vi.waitFor(async () => expect((await schedule()).lastRun).not.toBeNull(), 10_000);
  const { lastRun, ...times } = await schedule();
  expect(times).toMatchObject({
    lastAt: '2027-01-01T01:00:00.000Z',
    nextAt: '2027-01-01T02:00:00.000Z',
  });
  expect(JSON.stringify(await ended(lastRun))).toContain('us full 2027-01-01T01:00:00.000Z');
  expect((await call('GET', '/api/flows/other/schedules')).status).toBe(404);
});

it('gives the next times of an expression, or its mistake', async () => {
  const { call } = await testServer({ clock: new FakeClock(START) });
  const times = (query: Record<string, string>) =>
    call('GET', `/api/schedule-times?${new URLSearchParams(query)}`);
  const { body } = await times({ cron: '0 0 6 L * ?', timezone: 'Europe/Paris', count: '2' });
  expect(body).toEqual({ times: ['2027-01-31T05:00:00.000Z', '2027-02-28T05:00:00.000Z'] });
  expect(await times({ cron: '0 6 31 4 *' })).toMatchObject({
    status: 422,
    body: { problems: [{ setting: 'cron', message: expect.stringContaining('never fire') }] },
  });
});
