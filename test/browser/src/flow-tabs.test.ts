import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { browserTest, testRig } from './browser-test.ts';
import { accessibilityFaults } from './rig.ts';

const button = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true });

const openTab = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name }).click();

browserTest('the curl line of each kind of webhook is accepted', async () => {
  const { page, addFlow, api } = await testRig();
  const schemes = ['secret', 'github', 'stripe', 'slack', 'standard', 'none'];
  const triggers = {
    ...Object.fromEntries(schemes.map((auth) => [auth, { type: 'webhook', auth }])),
    get: { type: 'webhook', auth: 'stripe', methods: ['GET'] },
    weekly: { type: 'schedule', cron: '0 0 6 ? * 1', timezone: 'Europe/Paris' },
  };
  const blocks = { say: { type: 'log', with: { message: 'Called' } } };
  const notices = { to: [{ email: 'ops@example.com' }] };
  await addFlow('hooks', { triggers, blocks, notices }, { publish: true });
  await page.goto('/flows/hooks/triggers');

  const hook = (name: string) => page.getByRole('region', { name: `Webhook “${name}”` });
  const command = (name: string) => hook(name).getByRole('group', { name: 'curl command' });
  async function reveal(name: string): Promise<void> {
    await button(hook(name), 'Reveal secret').click();
    await button(hook(name), 'Hide secret').waitFor();
  }
  async function replyTo(line: string) {
    const { stdout } = await promisify(execFile)('sh', ['-c', line], {
      env: { PATH: process.env.PATH },
    });
    return JSON.parse(stdout);
  }
  const accepted = { runId: expect.any(String) };

  for (const name of [...schemes, 'get']) {
    if (name !== 'none') await reveal(name);
    expect(await replyTo(await command(name).innerText()), name).toMatchObject(accepted);
  }
  for (const name of ['secret', 'stripe']) {
    const earlier = await command(name).innerText();
    await button(hook(name), 'Use the sender’s secret').click();
    await page.getByRole('dialog').getByRole('textbox').fill(`it's"$HOME"\`pwd\`\\;a-secret`);
    await page.keyboard.press('Enter');
    await reveal(name);
    expect(await replyTo(await command(name).innerText()), name).toMatchObject(accepted);
    expect(await replyTo(earlier)).toMatchObject({ reason: 'wrong-credentials' });
  }
  const beforeRenewal = await command('github').innerText();
  await button(hook('github'), 'Renew').click();
  await page.getByLabel('The old one').selectOption('Works for another hour');
  await button(page.getByRole('dialog'), 'Renew').click();
  await page.getByText('The old secret works until').waitFor();
  expect(await replyTo(beforeRenewal)).toMatchObject(accepted);

  await button(page, 'Send a test').click();
  await page.getByText('The test did not reach ops@example.com.').waitFor();
  await page.goto('/runs?view=refused');
  await page.getByRole('row', { name: /hooks stripe 401 The secret or signature/ }).waitFor();

  await page.goto('/schedules');
  const row = page.getByRole('row', { name: 'At 06:00, on Sunday' });
  await row.getByRole('list').waitFor();
  expect(await row.getByRole('listitem').allTextContents()).toEqual(
    Array(5).fill(expect.stringMatching(/^Sun.* 06:00$/)),
  );
  expect(await api('GET', '/api/schedule-times?cron=0+6&check=true')).toMatchObject({
    times: [],
    problems: [{ setting: 'cron' }],
  });
});

browserTest('a sync’s runs, rejects, pointer and versions are managed from its tabs', async () => {
  const { page, addFlow, api, crm } = await testRig({ rows: 3 });
  const dialog = page.getByRole('dialog');
  const publish = (formula: string) => {
    const list = { url: `${crm.url}/companies`, records: 'results' };
    const blocks = {
      companies: { type: 'http.list', with: { ...list, incremental: { field: 'updatedAt' } } },
      row: { type: 'map', from: 'companies', onError: 'warn', with: { fields: { size: formula } } },
    };
    return addFlow('sync', { blocks }, { publish: true });
  };
  await publish('$number(name)');
  await page.goto('/flows/sync/runs');
  await page.getByText('No runs yet').waitFor();
  const { id } = await api('POST', '/api/flows/sync/runs', {});
  await page.getByRole('row', { name: 'Warned' }).waitFor();
  const chart = page.getByRole('img', { name: /^Records of 1 run.*at most 3$/ });
  await chart.waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByLabel('Status').selectOption('Failed');
  await button(page, 'Clear filters').click();
  await chart.click();
  await page.waitForURL(`/runs/${id}`);

  await publish('employees');
  await page.goto('/flows/sync/rejects');
  await page.getByRole('checkbox', { name: 'record 1' }).check();
  await button(page, 'Dismiss 1').click();
  await button(dialog, 'Dismiss').click();
  await page.getByText('2 rejects', { exact: true }).waitFor();
  await button(page, 'Replay all').click();
  await page.getByText('No open rejects').waitFor();
  await page.getByRole('combobox', { name: 'Show' }).selectOption('Open and closed');
  await expect.poll(() => page.getByRole('cell', { name: 'Replayed' }).count()).toBe(2);

  await openTab(page, 'Pointers');
  await button(page, 'Set').click();
  await dialog.getByLabel('Value').fill('2026-03-10T00:00:00Z');
  await page.keyboard.press('Enter');
  await dialog.waitFor({ state: 'detached' });
  await button(page, 'Rewind').click();
  await dialog.getByLabel('Unit').selectOption('weeks');
  await button(dialog, 'Rewind').click();
  await page.getByRole('cell', { name: '2026-03-03T00:00:00Z' }).waitFor();
  await button(page, 'Reset').click();
  await button(dialog, 'Reset').click();
  await page.getByRole('heading', { name: 'No pointers' }).waitFor();

  await openTab(page, 'Versions');
  const change = page.getByRole('region', { name: 'Changed block row' });
  expect(await change.getByRole('deletion').textContent()).toBe('$number(name)');
  expect(await change.getByRole('insertion').textContent()).toBe('employees');
  await page.getByRole('button', { name: /^Version 1/ }).click();
  await button(page, 'Restore version 1').click();
  await page.waitForURL('/flows/sync');
  await expect
    .poll(async () => (await api('GET', '/api/flows/sync')).text, { timeout: 15_000 })
    .toContain('$number(name)');
});
