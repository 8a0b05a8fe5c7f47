import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Locator } from 'playwright-core';
import { expect } from 'vitest';
import { browserTest, testRig } from './browser-test.ts';
import { accessibilityFaults, COMMAND, type Rig, ROOT } from './rig.ts';

const SECRET = 'sk_test_0123456789';
const SOON = { timeout: 15_000 };

async function dropFile(target: Locator, name: string, text: string): Promise<void> {
  const dataTransfer = await target.page().evaluateHandle(`{
    const transfer = new DataTransfer();
    transfer.items.add(new File([${JSON.stringify(text)}], ${JSON.stringify(name)}));
    transfer;
  }`);
  await target.dispatchEvent('drop', { dataTransfer, clientX: 600, clientY: 200 });
}

function savedSettings({ api }: Rig, block: string) {
  const read = async () => (await api('GET', '/api/flows/sync')).document.blocks[block]?.with;
  return expect.poll(read, SOON);
}

browserTest('the assistant keeps a query that the block inherits', async () => {
  const rig = await testRig();
  const { page, crm } = rig;
  const url = `${crm.url}/companies`;
  const defaults = { 'http.list': { query: { limit: 50 }, records: 'results' } };
  await rig.addFlow('sync', { defaults, blocks: { list: { type: 'http.list', with: { url } } } });
  await page.goto('/flows/sync');
  await page.locator('.react-flow__node').click();
  await page.getByRole('button', { name: 'Only fetch what changed' }).click();
  await savedSettings(rig, 'list').toMatchObject({
    query: { limit: 50, updatedSince: '{{ $pointer }}' },
  });

  const field = page.getByLabel('URL or cURL command');
  await field.fill(`${url}?tenant=north`);
  await field.press('Enter');
  await savedSettings(rig, 'list').toMatchObject({ query: { limit: 50, tenant: 'north' } });
});

browserTest('a pasted command and a dropped file become blocks that read them', async () => {
  const rig = await testRig();
  const { page, crm } = rig;
  await rig.addFlow('sync', { blocks: { list: { type: 'http.list', with: { concurrency: 2 } } } });
  await page.goto('/flows/sync');
  await page.locator('.react-flow__node').click();
  const field = page.getByLabel('URL or cURL command');

  await field.fill(`curl ${crm.url}/companies -H "Authorization: Bearer $TOKEN"`);
  await field.press('Enter');
  await page.getByRole('alert').getByText('$TOKEN stands for a value').waitFor();

  await field.fill(`curl ${crm.url}/companies --json '{}'`);
  await field.press('Enter');
  await page
    .getByRole('dialog', { name: 'Send this POST request?' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  expect(await (await fetch(`${crm.url}/_stats`)).json()).toMatchObject({ requests: 0 });

  const command = `curl '${crm.url}/companies?limit=50' \\\n  -H 'Authorization: Bearer ${SECRET}'`;
  await page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(command)})`);
  await field.press('ControlOrMeta+A');
  await field.press('ControlOrMeta+V');
  await page
    .getByRole('list', { name: 'What was found' })
    .getByText('went into the new connection')
    .waitFor();
  const paging = { type: 'cursor', next: 'paging.next', param: 'after' };
  const found = {
    connection: 'api',
    url: '/companies',
    query: { limit: 50 },
    records: 'results',
    paging,
    concurrency: 2,
  };
  await savedSettings(rig, 'list').toEqual(found);
  expect(await field.inputValue()).toBe('');
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.getByRole('button', { name: 'Undo' }).click();
  await savedSettings(rig, 'list').toEqual({ concurrency: 2 });
  await field.fill(command);
  await field.press('Enter');
  await page.getByRole('button', { name: 'Use api' }).click();
  await page.getByRole('button', { name: 'Only fetch what changed' }).click();
  await savedSettings(rig, 'list').toEqual({
    ...found,
    query: { limit: 50, updatedSince: '{{ $pointer }}' },
    incremental: { field: 'updatedAt' },
  });
  expect(JSON.stringify(await rig.api('GET', '/api/audit'))).not.toContain(SECRET);

  mkdirSync(join(rig.files, 'uploads'));
  writeFileSync(join(rig.files, 'uploads/sales.csv'), 'earlier');
  await dropFile(
    page.locator('.react-flow__pane'),
    'sales.csv',
    'agent;day;units\n007;03/04/2026;3\n',
  );
  await page.getByText('could have the day or the month first').waitFor();
  await savedSettings(rig, 'sales').toEqual({
    path: 'uploads/sales-2.csv',
    delimiter: ';',
    types: { units: 'integer' },
  });
  expect(readFileSync(join(rig.files, 'uploads/sales.csv'), 'utf8')).toBe('earlier');
});

browserTest('a connection is created, tested, changed and deleted', async () => {
  const { page, crm, api } = await testRig();
  const dialog = page.getByRole('dialog');
  await page.goto('/connections');
  await page.getByRole('button', { name: 'New connection' }).click();
  await dialog.getByRole('button', { name: 'Bearer token' }).click();
  await dialog.getByLabel('Name', { exact: true }).fill('crm');
  await dialog.getByLabel('Base URL').fill(crm.url);
  await dialog.getByRole('button', { name: 'Create connection' }).click();
  await dialog.getByText('This is required.').waitFor();
  await dialog.getByLabel('Token', { exact: true }).fill(SECRET);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press('Enter');

  await page.getByRole('button', { name: 'Test crm' }).click();
  await page.getByText('has nothing at its base URL').waitFor();
  await page.getByRole('link', { name: 'crm' }).click();
  await dialog.getByLabel('Base URL').fill(`${crm.url}/companies`);
  await dialog.getByRole('button', { name: 'Save and test' }).click();
  await dialog.getByText('It works.').waitFor();
  expect(page.url()).toMatch(/\/connections\/crm$/);
  expect(await api('GET', '/api/connections/crm')).toMatchObject({
    settings: { baseUrl: `${crm.url}/companies` },
    hidden: ['token'],
  });

  await dialog.getByRole('button', { name: 'Close' }).click();
  await page.getByRole('button', { name: 'Delete crm' }).click();
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await page.getByText('No connections yet').waitFor();
});

browserTest(
  'files are uploaded, previewed, replaced and deleted, and an example is copied',
  async () => {
    // The server looks for them beside its build.
    const examples = resolve(COMMAND, '../../examples');
    if (!existsSync(examples)) symlinkSync(join(ROOT, 'examples'), examples, 'junction');
    const { page, files } = await testRig();
    const dialog = page.getByRole('dialog');
    await page.goto('/files?folder=inbox');
    const choosing = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Upload' }).click();
    const buffer = Buffer.from('name,orders\n<b>Ada</b>,6\n');
    await (await choosing).setFiles({ name: 'a b.csv', mimeType: 'text/csv', buffer });

    await page.getByRole('button', { name: 'a b.csv', exact: true }).click();
    await dialog.getByText('<b>Ada</b>').waitFor();
    expect(await dialog.getByRole('gridcell').last().innerText()).toBe('6');
    expect(await accessibilityFaults(page)).toEqual([]);
    const downloading = page.waitForEvent('download');
    await dialog.getByRole('link', { name: 'Download' }).click();
    expect(readFileSync(await (await downloading).path())).toEqual(buffer);
    await dialog.getByRole('button', { name: 'Close' }).click();

    await dropFile(page.getByRole('table', { name: 'Files' }), 'a b.csv', 'later');
    await dialog.getByRole('button', { name: 'Replace' }).click();
    await page.getByText('Replaced a b.csv.').waitFor();
    expect(readFileSync(join(files, 'inbox/a b.csv'), 'utf8')).toBe('later');

    await page.getByRole('link', { name: 'All files' }).click();
    await page.getByRole('link', { name: 'inbox' }).click();
    await page.getByRole('button', { name: 'More for a b.csv' }).click();
    await page.getByRole('menuitem', { name: 'Delete' }).click();
    await dialog.getByRole('button', { name: 'Delete' }).click();
    await page.getByText('No files here yet').waitFor();

    await page.getByRole('link', { name: 'Examples' }).click();
    const card = page.getByRole('article', { name: 'Price an order by webhook' });
    await card.waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await card.getByRole('button', { name: 'Use this example' }).click();
    await page.waitForURL('**/flows/price-order');
  },
);
