import { addPastRuns } from '@millrace/store/server/test-history';
import { expect, test } from 'vitest';
import { limitedOperator, PLAIN_FLOW, pastRuns } from '../runs/test-runs.ts';
import { FakeClock } from '../test-clock.ts';
import { testServer } from '../test-server.ts';

test('anyone may ask whether the server is ready, but not for its metrics', async () => {
  const { call } = await testServer();
  const health = await call('GET', '/healthz', undefined, {});
  expect(health).toMatchObject({ status: 200, body: { status: 'ready' } });
  expect((await call('GET', '/metrics', undefined, {})).status).toBe(401);
});

test('metrics count from the start, and show the queue and the last success', async () => {
  const clock = new FakeClock(new Date().toISOString());
  const { call, publish, services } = await testServer({ clock });
  await publish('job', PLAIN_FLOW);
  const now = clock.now();
  const { events, store } = services;
  const secondsAgo = (seconds: number) => new Date(now - seconds * 1000).toISOString();
  const waiting = { status: 'queued', ended_at: null, due_at: now + 3_600_000 } as const;
  await addPastRuns(store.database, [
    ...pastRuns('call', 3, now - 90_000, waiting),
    ...pastRuns('tick', 1, now - 5000, { ...waiting, trigger: 'schedule' }),
    ...pastRuns('old', 1, now - 200_000),
    ...pastRuns('new', 1, now - 100_000, { status: 'warned' }),
    ...pastRuns('bad', 1, now - 1000, { status: 'failed', queued_at: secondsAgo(8) }),
    ...pastRuns('again', 1, now - 1000, { status: 'failed', queued_at: secondsAgo(500), tries: 2 }),
    ...pastRuns('ancient', 1, now - 3_600_000, { queued_at: secondsAgo(9000) }),
  ]);
  events.emit('directRuns', 'job', 40);
  events.emit('run', { id: 'a', flow: 'job', status: 'succeeded' }, 0.5);
  events.emit('run', { id: 'b', flow: 'job', status: 'failed' }, 20);
  events.emit('refusal', 'job', 401);
  events.emit('refusal', 'made-up', 404);

  await call('GET', '/metrics');
  const { text, headers } = await call('GET', '/metrics');
  expect(headers.get('content-type')).toContain('text/plain; version=0.0.4');
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'millrace_runs_total{flow="job",status="succeeded"} 41',
      'millrace_runs_total{flow="job",status="failed"} 1',
      'millrace_runs_total{flow="job",status="cancelled"} 0',
      '# TYPE millrace_run_duration_seconds histogram',
      'millrace_run_duration_seconds_bucket{flow="job",le="1"} 1',
      'millrace_run_duration_seconds_bucket{flow="job",le="+Inf"} 2',
      'millrace_run_duration_seconds_sum{flow="job"} 20.5',
      'millrace_run_duration_seconds_count{flow="job"} 2',
      'millrace_webhook_refusals_total{flow="job",status="401"} 1',
      'millrace_runs_queued{flow="job"} 4',
      'millrace_queue_oldest_wait_seconds{flow="job"} 90',
      `millrace_last_success_timestamp_seconds{flow="job"} ${(now - 100_000) / 1000}`,
      'millrace_queue_recent_median_wait_seconds{flow="job"} 0',
      'millrace_queue_recent_longest_wait_seconds{flow="job"} 7',
      'millrace_fleet_workers 1',
      expect.stringMatching(/^millrace_fleet_capacity\{.*role="server".*\} 64$/),
      'millrace_workers_lost_total 0',
      expect.stringMatching(/^millrace_store_bytes \d{5}/),
      expect.stringMatching(/^process_resident_memory_bytes \d/),
    ]),
  );
  expect(text).not.toContain('made-up');
});

test('metrics and queues leave out the flows that the caller may not view', async () => {
  const server = await testServer();
  for (const flow of ['secret', 'watched']) {
    await server.publish(flow, PLAIN_FLOW);
    await addPastRuns(server.services.store.database, pastRuns(flow, 1, Date.now(), { flow }));
    server.services.events.emit('directRuns', flow, 1);
  }
  const { call } = await limitedOperator(server);
  expect((await call('GET', '/api/workers')).body.queues).toMatchObject([{ flow: 'watched' }]);
  const { text } = await call('GET', '/metrics');
  expect(text).toContain('flow="watched"');
  expect(text).not.toContain('secret');
});
