import { readFile } from 'node:fs/promises';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { browserTest, testRig } from './browser-test.ts';
import { accessibilityFaults, OWNER } from './rig.ts';

const button = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true });

async function choose(page: Page, subject: string, item: string): Promise<void> {
  await button(page, `Actions for ${subject}`).click();
  await page.getByRole('menuitem', { name: item }).click();
}

browserTest('an owner sets up the server, and a viewer joins by a link', async () => {
  const rig = await testRig({ isFirstStart: true, expected: /40[13].*(session|password-link)/ });
  const { page } = rig;
  const dialog = page.getByRole('dialog');
  await page.goto(rig.setupLink);
  await page.getByLabel('Username').fill(OWNER.username);
  await page.getByLabel('Password').fill(OWNER.password);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press('Enter');

  await page.getByRole('link', { name: 'Users' }).click();
  await button(page, 'Invite user').click();
  await dialog.getByLabel('Username').fill('support');
  await dialog.getByLabel('Role').selectOption('viewer');
  await button(dialog, 'Create link').click();
  await button(dialog, 'Done').click();

  await rig.api('POST', '/api/users', { username: 'trainee', role: 'viewer' });
  await choose(page, 'support', 'Disable');
  await page.getByRole('cell', { name: 'Disabled' }).waitFor();
  await choose(page, 'support', 'Enable');
  await page.getByLabel('Role of trainee').selectOption('Editor');
  await page.getByText('Saved the change to trainee.').waitFor();
  expect((await rig.api('GET', '/api/users')).users).toContainEqual(
    expect.objectContaining({ username: 'trainee', role: 'editor' }),
  );
  await choose(page, 'trainee', 'Remove');
  await button(dialog, 'Remove').click();
  await page.getByText('Removed trainee.').waitFor();
  await choose(page, 'support', 'New invitation link');
  const invitation = await dialog.getByRole('group', { name: 'link' }).innerText();
  await button(dialog, 'Done').click();

  await page.getByRole('link', { name: 'Audit log' }).click();
  await page.getByLabel('Action').selectOption('Invited a user');
  await page.getByRole('cell', { name: 'Created the owner' }).waitFor({ state: 'detached' });
  await page.getByRole('cell', { name: 'username: support' }).waitFor();

  await rig.context.clearCookies();
  await page.goto(invitation);
  expect(await page.getByLabel('Username').inputValue()).toBe('support');
  await page.getByLabel('Password').fill('the first password');
  await button(page, 'Join').click();
  await page.getByText('No flows yet').waitFor();
  expect(await button(page, 'New flow').count()).toBe(0);

  await page.getByRole('link', { name: 'API tokens' }).click();
  await button(page, 'New token').click();
  await dialog.getByLabel('Name').fill('Reports');
  await button(dialog, 'Create').click();
  const token = await dialog.getByRole('group', { name: 'token' }).innerText();
  const statusWithToken = async () =>
    (await fetch(`${rig.url}/api/runs`, { headers: { authorization: `Bearer ${token}` } })).status;
  expect(await statusWithToken()).toBe(200);
  await button(dialog, 'Done').click();
  await button(page, 'Revoke Reports').click();
  await button(dialog, 'Revoke').click();
  await page.getByText('No tokens yet').waitFor();
  expect(await statusWithToken()).toBe(401);

  await button(page, 'Change password').click();
  await dialog.getByLabel('Current password').fill('the first password');
  await dialog.getByLabel('New password').fill('the second password');
  await page.keyboard.press('Enter');
  await page.getByText('Your password is changed.').waitFor();

  await rig.context.clearCookies();
  await page.goto(invitation);
  await page.getByRole('heading', { name: 'This link does not work' }).waitFor();
  await page.goto('/users?from=mail');
  await page.getByLabel('Username').fill('support');
  await page.getByLabel('Password').fill('the first password');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').waitFor();
  await page.getByLabel('Password').fill('the second password');
  await page.keyboard.press('Enter');
  await page.getByText('This page is for admins').waitFor();
  expect(page.url()).toBe(`${rig.url}/users?from=mail`);

  await rig.context.clearCookies();
  await page.goto((await rig.api('POST', '/api/users/support/reset-link')).link);
  await page.getByLabel('Password').fill('the third password');
  await page.keyboard.press('Enter');
  await page.getByText('No flows yet').waitFor();
});

browserTest('flows are created, imported, tagged, copied, exported and deleted', async () => {
  const { page, api, addFlow } = await testRig({ expected: /422.*api\/import/ });
  const dialog = page.getByRole('dialog');
  const text = '{\n  // Kept.\n  "version": 1,\n  "name": "<b>Orders</b>",\n  "blocks": {}\n}\n';
  async function importFile(content: string, outcome?: string): Promise<void> {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      button(page, 'Import').click(),
    ]);
    const buffer = Buffer.from(content);
    await chooser.setFiles({ name: 'orders.flow.json', mimeType: 'application/json', buffer });
    if (outcome) await dialog.getByRole('combobox').selectOption(outcome);
    await button(dialog, 'Import').click();
  }
  const say = { type: 'log', with: { message: 'Hello' } };
  await addFlow('orders', { name: 'Old orders', blocks: { say } }, { publish: true });

  await page.goto('/');
  await page.getByRole('switch', { name: 'Active: Old orders' }).click();
  await expect.poll(async () => (await api('GET', '/api/flows/orders')).isActive).toBe(false);
  await importFile('{ "version": ');
  await dialog.getByRole('alert').waitFor();
  await button(dialog, 'Cancel').click();
  await importFile(text);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    choose(page, '<b>Orders</b>', 'Export'),
  ]);
  expect(download.suggestedFilename()).toBe('orders-2.flow.json');
  expect(await readFile(await download.path(), 'utf8')).toBe(text);

  await choose(page, '<b>Orders</b>', 'Tags');
  await dialog.getByLabel('New tag').fill('50%25 & more');
  await page.keyboard.press('Enter');
  await button(dialog, 'Done').click();
  await button(page, 'Show flows tagged 50%25 & more').click();
  await page.reload();
  await page.getByText('1 flow', { exact: true }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);

  await choose(page, '<b>Orders</b>', 'Duplicate');
  await dialog.getByLabel('Name').fill('Refunds');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'Settings' }).click();
  expect((await api('GET', '/api/flows/refunds')).text).toBe(
    text.replace('<b>Orders</b>', 'Refunds'),
  );
  await button(page, 'Limit access').click();
  await page.getByLabel('Who').selectOption('operator');
  await page.getByLabel('Level').selectOption('May run');
  await button(page, 'Save access').click();
  await page.getByText('Access saved.').waitFor();
  expect(await api('GET', '/api/flows/refunds/grants')).toEqual({
    grants: [{ role: 'operator', level: 'operator' }],
  });
  await button(page, 'Delete').click();
  await button(dialog, 'Delete').click();
  await page.getByText('Deleted “Refunds”.').waitFor();

  await page.getByLabel('Search flows').fill('refunds');
  await page.getByText('No flows match').waitFor();
  await button(page, 'New flow').click();
  await dialog.getByLabel('Name').fill('Orders');
  await page.keyboard.press('Enter');
  await page.waitForURL('/flows/orders-3');

  await page.goto('/');
  await importFile(text, 'Replace the draft of orders');
  await page.getByText('Imported 1 flow.').waitFor();
  expect(await api('GET', '/api/flows/orders')).toMatchObject({ text, version: 1 });
});

browserTest('a flow’s tabs stay put, on one line with its buttons, whichever it has', async () => {
  const { page, addFlow } = await testRig({ viewport: { width: 1280, height: 720 } });
  const triggers = { hook: { type: 'webhook' } };
  const say = { type: 'log', with: { message: 'Hello' } };
  await addFlow('plain', { blocks: { say } });
  await addFlow('busy', { triggers, blocks: { say } }, { publish: true });
  await addFlow('busy', { triggers, blocks: { say: { type: 'unknown' } } });
  const tabs = page.getByRole('navigation', { name: 'Views' });

  await page.goto('/flows/plain');
  const place = await tabs.boundingBox();
  await page.goto('/flows/busy');
  const first = await page.getByRole('button', { name: /^\d+ to fix$/ }).boundingBox();
  expect(await tabs.boundingBox()).toEqual(place);
  expect(first?.x).toBeGreaterThan(place ? place.x + place.width : Infinity);
});
