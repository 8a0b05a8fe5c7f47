import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { browserTest, testRig } from './browser-test.ts';
import { accessibilityFaults, OWNER, type Rig } from './rig.ts';

const TEXT = `{
  // Kept by hand
  "version": 1,
  "blocks": {
    "one": { "type": "log", "with": { "message": "a" } },
    "two": { "type": "log", "from": "one", "with": { "message": "b" } }
  }
}
`;

async function opened(expected?: RegExp) {
  const rig = await testRig({ expected });
  await rig.api('POST', '/api/flows', { id: 'shared', text: TEXT });
  await rig.page.goto('/flows/shared');
  return rig;
}

async function messageOf(page: Page, block: string) {
  await page.locator(`[data-card="${block}"]`).click();
  await page
    .getByRole('complementary')
    .getByRole('textbox', { name: 'Name' })
    .and(page.locator(`[value="${block}"]`))
    .waitFor();
  return page
    .getByRole('textbox', { name: 'Message', exact: true })
    .and(page.locator('[contenteditable]'));
}

function savedText({ api }: Rig) {
  return expect.poll(async () => (await api('GET', '/api/flows/shared')).text, { timeout: 15_000 });
}

const saying = (one: string, two: string) =>
  TEXT.replace('"a"', `"${one}"`).replace('"b"', `"${two}"`);

browserTest(
  'edits made with no connection are saved later, even from a tab that was closed',
  async () => {
    const rig = await opened(/ERR_FAILED/);
    const { page, context } = rig;
    const cutOff = () => page.route('**/draft', (route) => route.abort());
    await cutOff();
    await (await messageOf(page, 'one')).fill('x');
    await page.getByText('Your edits are kept in this browser').waitFor();
    await page.unrouteAll();
    await savedText(rig).toBe(saying('x', 'b'));

    await cutOff();
    await (await messageOf(page, 'two')).fill('y');
    await page.getByText('Your edits are kept in this browser').waitFor();
    await page.close();
    await rig.api('POST', '/api/import', {
      flows: [{ id: 'shared', text: saying('z', 'b') }],
      force: true,
    });
    await (await context.newPage()).goto('/flows/shared');
    await savedText(rig).toBe(saying('z', 'y'));
  },
);

browserTest('two editors keep both their edits, and settle those that clash', async () => {
  const rig = await opened(/409|ERR_FAILED/);
  const { page } = rig;
  const other = await rig.context.newPage();
  await other.goto('/flows/shared');
  await (await messageOf(page, 'one')).fill('mine');
  await (await messageOf(other, 'two')).fill('theirs');
  await savedText(rig).toBe(saying('mine', 'theirs'));
  await page.locator('[data-id="two"]').getByText('theirs').waitFor();

  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await savedText(rig).toBe(saying('a', 'theirs'));

  await page.route('**/draft', (route) => route.abort());
  await (await messageOf(page, 'two')).fill('one way');
  await (await messageOf(other, 'two')).fill('another');
  const dialog = page.getByRole('dialog', { name: 'Someone else changed the same settings' });
  await dialog.getByRole('row', { name: 'two › message one way another' }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.unrouteAll();
  await dialog.getByRole('button', { name: 'Keep mine' }).click();
  await savedText(rig).toBe(saying('a', 'one way'));
});

browserTest('an edit made after being signed out is saved on signing in again', async () => {
  const rig = await opened(/401/);
  const { page } = rig;
  const message = await messageOf(page, 'one');
  await message.waitFor();
  await rig.context.clearCookies();
  await message.fill('kept');
  await page.getByText('You have been signed out.').waitFor();
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByLabel('Username').fill(OWNER.username);
  await page.getByLabel('Password').fill(OWNER.password);
  await page.keyboard.press('Enter');
  await savedText(rig).toBe(saying('kept', 'b'));
});
