import { expect } from 'vitest';
import { browserTest, testRig } from './browser-test.ts';
import { personAt } from './person.ts';
import { accessibilityFaults } from './rig.ts';

browserTest('a run asks for its inputs, moves on the wires, and can be cancelled', async () => {
  const { page, crm, addFlow, api } = await testRig({ rows: 100_000, latency: 50 });
  const paging = { type: 'cursor', next: 'paging.next', param: 'after' };
  await addFlow('slow', {
    inputs: { api: { required: true } },
    blocks: {
      list: {
        type: 'http.list',
        with: {
          url: '{{ $input.api }}/companies',
          query: { limit: 50 },
          records: 'results',
          paging,
        },
      },
      note: { type: 'log', from: 'list', with: { message: '<b>{{ id }}</b>' } },
    },
  });
  await page.goto('/flows/slow');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  const dialog = page.getByRole('dialog', { name: 'Run the flow' });
  await dialog.getByRole('textbox', { name: 'api' }).fill(crm.url);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press('Enter');

  await page.getByRole('region', { name: 'Canvas' }).getByText(/\d\/s/).first().waitFor();
  const bar = page.getByRole('region', { name: 'Run', exact: true });
  await bar.getByRole('button', { name: 'Cancel' }).click();
  await bar.getByText('Cancelled').waitFor();
  expect((await api('GET', '/api/runs')).runs).toMatchObject([{ status: 'cancelled' }]);

  await bar.getByRole('link', { name: 'Details' }).click();
  await page.getByText('Version 1').waitFor();
  for (const [tab, text] of [
    ['Log', '<b>1</b>'],
    ['Details', 'Stage of list'],
  ] as const) {
    await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: tab }).click();
    await page.getByText(text).first().waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
  }
});

browserTest('half-written JSON is not left out of a publish unasked', async () => {
  const { page, addFlow, api } = await testRig();
  const { card, type, click, named } = personAt(page);
  await addFlow('reply', { blocks: { answer: { type: 'respond' } } });
  await page.goto('/flows/reply');
  await card('answer').click();
  await type('Body', '{"id": ');
  await click('Publish');
  await named('button', 'Cancel', named('dialog', '"body" is not valid JSON yet')).click();
  expect((await api('GET', '/api/flows/reply')).version).toBeNull();

  await type('Body', '{"id": 1}');
  await click('Publish');
  await named('button', 'Published').waitFor();
  expect((await api('GET', '/api/flows/reply/versions/1')).text).toContain('"id": 1');
});
