import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { findPostgres, startPostgres } from '@millrace/testing/databases';
import { newSharedStore } from '@millrace/testing/shared-store';
import { describe, expect, onTestFinished } from 'vitest';
import { browserTest, testRig } from './browser-test.ts';
import { accessibilityFaults, COMMAND } from './rig.ts';

browserTest('the workers page follows a queue as it fills and empties', async () => {
  const { page, crm, addFlow, api } = await testRig({ rows: 100_000, latency: 200 });
  const paging = { type: 'cursor', next: 'paging.next', param: 'after' };
  const list = { url: `${crm.url}/companies`, query: { limit: 1 }, records: 'results', paging };
  const blocks = { list: { type: 'http.list', with: list } };
  await addFlow('slow', { name: '<b>Slow</b>', concurrency: 1, blocks }, { publish: true });
  await page.goto('/');
  await page.getByRole('link', { name: 'Workers' }).click();
  const workers = page.getByRole('table', { name: 'Workers' });
  await workers.getByText('Idle').waitFor();

  const first = await api('POST', '/api/flows/slow/runs', {});
  await api('POST', '/api/flows/slow/runs', {});
  await workers.getByText('Working').waitFor();
  await page.getByText('1 run in the queue.').waitFor();
  await page.getByRole('table', { name: 'Queues' }).getByText('<b>Slow</b>').waitFor();
  expect(await page.getByText('No worker is taking runs').count()).toBe(0);
  expect(await accessibilityFaults(page)).toEqual([]);

  await api('POST', `/api/runs/${first.id}/cancel`);
  await page.getByText('0 runs in the queue.').waitFor();
});

describe.skipIf(!(await findPostgres()) && !process.env.CI)('on a shared database', () => {
  browserTest('it warns while runs wait with no worker, until one comes', async () => {
    const postgres = await startPostgres();
    onTestFinished(() => postgres.stop());
    const shared = await newSharedStore(postgres);
    const rig = await testRig({ variables: { ...shared, MILLRACE_NO_RUNS: '1' } });
    const { page, addFlow, api } = rig;
    const blocks = { rows: { type: 'records', with: { rows: [{ n: 1 }] } } };
    await addFlow('quick', { blocks }, { publish: true });
    await api('POST', '/api/flows/quick/runs', {});
    await page.goto('/workers');
    const warning = page.getByText('No worker is taking runs, so 1 run cannot start.');
    await warning.waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    const options = {
      cwd: rig.folder,
      env: { ...process.env, ...shared },
      stdio: 'ignore',
    } as const;
    const worker = spawn(process.execPath, [COMMAND, 'worker'], options);
    const exited = once(worker, 'exit');
    onTestFinished(async () => {
      worker.kill();
      await exited;
    });
    await page.getByRole('table', { name: 'Workers' }).getByText('Worker ·').waitFor();
    await page.getByText('0 runs in the queue.').waitFor();
    expect(await warning.count()).toBe(0);
  });
});
