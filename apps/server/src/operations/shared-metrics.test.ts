import { findPostgres, startPostgres } from '@millrace/testing/databases';
import { newSharedStore } from '@millrace/testing/shared-store';
import { expect, onTestFinished, test, vi } from 'vitest';
import { PLAIN_FLOW } from '../runs/test-runs.ts';
import { testServer } from '../test-server.ts';

const postgresTest = test.skipIf(!(await findPostgres()) && !process.env.CI);

postgresTest('each server gives the figures of the whole set-up', async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  const environment = await newSharedStore(postgres);
  const servers = [await testServer({ environment }), await testServer({ environment })];
  await servers[0]?.publish('job', PLAIN_FLOW);

  for (const { call } of servers) await call('POST', '/api/flows/job/runs', {});

  for (const { call } of servers) {
    await vi.waitFor(async () => {
      expect((await call('GET', '/metrics')).text.split('\n')).toEqual(
        expect.arrayContaining([
          'millrace_runs_total{flow="job",status="succeeded"} 2',
          'millrace_runs_queued{flow="job"} 0',
          'millrace_fleet_workers 2',
          expect.stringMatching(/^millrace_queue_recent_longest_wait_seconds\{flow="job"\} \d/),
        ]),
      );
    }, 25_000);
  }
});
