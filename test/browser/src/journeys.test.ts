import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { temporaryFolder } from '@millrace/testing';
import { expect } from 'vitest';
import { browserTest, testRig } from './browser-test.ts';
import { personAt } from './person.ts';
import { COMMAND, OWNER, type Rig } from './rig.ts';

const LONG = { timeout: 180_000 };
const MARKUP = '<img src=x onerror=alert(1)>';

function change({ crm }: Rig, ...upsert: object[]) {
  return fetch(`${crm.url}/_change`, {
    method: 'POST',
    body: JSON.stringify({ upsert, seconds: 1000 }),
  });
}

/** What the drawn sync must write, by a plain script. */
function expectedCsv({ crm }: Rig): string {
  const cell = (text: string) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const rows = crm
    .companies()
    .filter(({ stage }) => stage !== 'churned')
    .map(({ id, name, address }) => [`${id}`, name, address.city.toUpperCase()].map(cell).join());
  return `${['id,name,city', ...rows].join('\n')}\n`;
}

const sortedLines = (text: string) => text.split('\n').sort();

async function newFlow({ page }: Rig, name: string): Promise<void> {
  await page.getByRole('button', { name: 'New flow' }).first().click();
  await personAt(page).type('Name', name);
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name, level: 1 }).waitFor();
}

browserTest(
  'from first sign-in to a sync that is drawn, run, exported and scheduled',
  LONG,
  async () => {
    const rig = await testRig({ isFirstStart: true });
    const { page, crm } = rig;
    const { named, card, runBar, click, type, pick, add, mapField, run, download, openTab, look } =
      personAt(page);
    await change(rig, { id: 1, name: MARKUP, stage: 'lead' });

    await page.goto(rig.setupLink);
    await type('Username', OWNER.username);
    await page.keyboard.press('Tab');
    await page.keyboard.type(OWNER.password);
    await look('setup');
    await click('Create account');
    await page.getByRole('button', { name: 'New flow' }).first().waitFor();
    await look('no-flows');
    await newFlow(rig, 'Current companies');
    await named('button', 'Add block').waitFor();
    await look('empty-canvas');

    await add('List from an API');
    await type('URL or cURL command', `${crm.url}/companies?limit=100`);
    await page.keyboard.press('Enter');
    await named('list', 'What was found').waitFor();
    await named('grid', 'Records out').waitFor();
    await look('source');
    await add('Condition');
    await type('Field 1', 'stage');
    await pick('Operator 1', 'is not');
    await type('Value 1', 'churned');
    await page.getByText(/\d+ of \d+ samples match/).waitFor();
    await look('condition');
    await add('Map');
    await named('grid', 'Records in').waitFor();
    await mapField('id');
    await mapField('name');
    await mapField('city', '$uppercase(address.city)');
    await named('columnheader', 'city', named('grid', 'Records out')).waitFor();
    await look('map');
    await add('Write file');
    await type('Path', 'companies.csv');
    await run();
    await look('run');

    async function downloadOutput(): Promise<string> {
      await named('button', 'companies.csv', runBar).click();
      await page.getByRole('dialog').getByRole('grid').waitFor();
      await look('output');
      const { text } = await download(
        page.getByRole('dialog').getByRole('link', { name: 'Download' }),
      );
      await page.keyboard.press('Escape');
      return text;
    }
    const first = await downloadOutput();
    expect(first).toBe(expectedCsv(rig));

    await click('More');
    const exported = await download(named('menuitem', 'Export the flow'));
    const folder = temporaryFolder();
    writeFileSync(join(folder, exported.name), exported.text);
    await promisify(execFile)(process.execPath, [COMMAND, 'run', exported.name], { cwd: folder });
    expect(readFileSync(join(folder, 'companies.csv'), 'utf8')).toBe(first);

    await pick('Mode', 'merge');
    await type('Key', 'id');
    await click('Fit to the screen');
    await card('http_list').click();
    await click('Only fetch what changed');
    await page.getByText('sends the pointer').waitFor();
    await add('Schedule');
    await pick('Repeat', 'every week');
    await page.keyboard.press('ArrowDown');
    await pick('Kind of run', 'full');
    await page.getByRole('complementary').getByRole('listitem').nth(4).waitFor();
    await look('schedule');
    await run();

    await change(rig, { id: 4, name: 'Renamed', stage: 'lead' });
    await run();
    await page
      .getByRole('img', { name: 'Wire from http_list to condition' })
      .getByText('1', { exact: true })
      .waitFor();
    expect(sortedLines(await downloadOutput())).toEqual(sortedLines(expectedCsv(rig)));
    const { schedules } = await rig.api('GET', '/api/flows/current-companies/schedules');
    expect(schedules).toMatchObject([
      { mode: 'full', cron: expect.stringMatching(/^\d+ \d+ \* \* \d$/) },
    ]);

    await openTab('Pointers');
    await named('button', 'Reset').waitFor();
    await look('pointers');
    await click('Reset');
    await named('button', 'Reset', page.getByRole('dialog')).click();
    await named('heading', 'No pointers').waitFor();
    await run();
    const { runs } = await rig.api('GET', '/api/runs');
    expect(runs.slice(0, 2)).toMatchObject([{ mode: 'full' }, { mode: 'incremental', records: 1 }]);
  },
);

browserTest('a webhook with a loop is drawn and called', LONG, async () => {
  const rig = await testRig();
  const { page } = rig;
  const { named, card, click, type, add, mapField, openTab, look } = personAt(page);
  await page.goto('/');
  await newFlow(rig, 'Orders');
  await add('Webhook');
  await add('Loop');
  await type('Items', 'body.items');
  await add('Map');
  await mapField('cents', 'quantity * price');
  await card('loop').click();
  await type('Collect', 'map');
  await click('Add after loop');
  await page.keyboard.type('Respond');
  await page.keyboard.press('Enter');
  await type('Body', '{{ $sum(results.cents) }}');
  await click('Publish');
  await named('button', 'Published').waitFor();
  await look('loop');

  await openTab('Triggers');
  await click('Reveal secret');
  const shown = (name: string) => named('group', name).locator('code').innerText();
  const [secret, url] = [await shown('secret'), await shown('webhook URL')];
  await look('webhook');
  const items = [
    { quantity: 2, price: 150 },
    { quantity: 1, price: 99 },
  ];
  const headers = { authorization: `Bearer ${secret}`, 'content-type': 'application/json' };
  const reply = await fetch(url, { method: 'POST', headers, body: JSON.stringify({ items }) });
  expect([reply.status, await reply.text()]).toEqual([200, '399']);
  await openTab('Runs');
  await named('table', 'Runs').getByText('Succeeded').waitFor();
});

browserTest('a failing formula is found from its run, and fixed', LONG, async () => {
  const rig = await testRig();
  const { page } = rig;
  const { named, runBar, type, run, look } = personAt(page);
  const rows = [
    { name: 'Weir', stock: 2 },
    { name: MARKUP, stock: '3' },
  ];
  const blocks = {
    rows: { type: 'records', with: { rows } },
    doubled: { type: 'map', from: 'rows', with: { fields: { stock: 'stock * 2' } } },
    save: { type: 'file.write', from: 'doubled', with: { path: 'stock.csv' } },
  };
  await rig.addFlow('stock', { blocks }, { publish: true });
  await rig.api('POST', '/api/flows/stock/runs', {});

  await page.goto('/');
  await named('link', 'Runs').click();
  await named('table', 'Runs').getByText('Failed', { exact: true }).waitFor();
  await look('runs');
  await named('table', 'Runs').getByRole('link').first().click();
  await named('tree', 'The record that failed').getByText(MARKUP).waitFor();
  await named('complementary', 'Inspector')
    .getByText(/must evaluate to a number/)
    .first()
    .waitFor();
  await look('failed-run');
  expect(await page.locator('img[onerror]').count()).toBe(0);

  await named('link', 'Fix in the editor').click();
  await named('region', 'Samples').getByRole('tab', { name: 'Failed 1' }).waitFor();
  await look('fixing');
  await type('Formula for stock', '$number(stock) * 2');
  await run();
  await named('button', 'stock.csv', runBar).waitFor();
  expect(readFileSync(join(rig.files, 'stock.csv'), 'utf8')).toBe('stock\n4\n6\n');
});
