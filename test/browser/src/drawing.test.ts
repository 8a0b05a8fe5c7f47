import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { browserTest, testRig } from './browser-test.ts';
import { accessibilityFaults, type Rig } from './rig.ts';

const ROWS = { type: 'records', with: { rows: [{ id: 1 }, { id: 2 }] } };
const SAVE = { type: 'file.write', with: { path: 'out.csv' } };

const canvasOf = (page: Page) => page.getByRole('region', { name: 'Canvas' });
const button = (page: Page, name: string) =>
  canvasOf(page).getByRole('button', { name, exact: true });
const wire = (page: Page, words: string) =>
  page.getByRole('img', { name: `Wire from ${words}`, exact: true });
const port = (page: Page, block: string, name: string) =>
  page.locator(`[data-nodeid="${block}"][data-handleid="${name}"]`);

function draft(rig: Rig, flow: string) {
  const read = async () => (await rig.api('GET', `/api/flows/${flow}`)).document;
  return expect.poll(read, { timeout: 15_000 });
}

async function middleOf(locator: Locator): Promise<[number, number]> {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} is not on the screen.`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Leaves the button down. */
async function pull(page: Page, from: Locator, to: Locator | [number, number]): Promise<void> {
  await from.hover();
  await page.mouse.down();
  await page.mouse.move(...(Array.isArray(to) ? to : await middleOf(to)), { steps: 8 });
}

async function choose(page: Page, words: string): Promise<void> {
  await page.getByRole('dialog').getByRole('combobox').fill(words);
  await page.keyboard.press('Enter');
}

browserTest('a flow is drawn with the mouse', async () => {
  const rig = await testRig();
  const { page } = rig;
  await rig.addFlow('drawn', {
    blocks: { rows: ROWS, save: SAVE, tell: { type: 'log' } },
    layout: { rows: [0, 0], save: [600, 0], tell: [600, 200] },
  });
  await page.goto('/flows/drawn');

  await pull(page, port(page, 'rows', 'out'), button(page, 'save'));
  await page.mouse.up();
  await pull(page, port(page, 'save', ':after'), button(page, 'rows'));
  await canvasOf(page).getByText('These are in the same stage').waitFor();
  await page.mouse.up();
  await page.getByRole('listitem').getByText('These are in the same stage').waitFor();
  await pull(page, port(page, 'save', ':after'), button(page, 'tell'));
  await page.mouse.up();
  await draft(rig, 'drawn').toMatchObject({
    blocks: { save: { from: 'rows' }, tell: { after: ['save'] } },
  });

  await page.mouse.move(...(await middleOf(wire(page, 'rows to save'))));
  await button(page, 'Insert a block').click();
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByRole('option', { name: /^Condition/ }).click();
  await port(page, 'condition', 'no').hover();
  const [x, y] = await middleOf(port(page, 'condition', 'no'));
  await pull(page, port(page, 'condition', 'no'), [x - 120, y + 90]);
  await page.mouse.up();
  await choose(page, 'flatten');
  await draft(rig, 'drawn').toMatchObject({
    blocks: {
      condition: { from: 'rows' },
      save: { from: 'condition.yes' },
      flatten: { from: 'condition.no' },
    },
  });

  await canvasOf(page)
    .getByRole('img', { name: /^1 mistake\. test/ })
    .waitFor();
  for (const name of ['flatten', 'condition']) {
    await button(page, name).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Delete Delete' }).click();
  }
  await wire(page, 'rows to save').waitFor({ state: 'attached' });

  await canvasOf(page).click({ position: { x: 600, y: 30 } });
  await button(page, 'Fit to the screen').click();
  await button(page, 'Add block').click();
  await page.getByRole('combobox', { name: 'Search blocks' }).fill('limit');
  await pull(page, page.getByRole('option', { name: /^Limit/ }), wire(page, 'rows to save'));
  await page.mouse.up();
  await draft(rig, 'drawn').toMatchObject({
    blocks: { limit: { from: 'rows' }, save: { from: 'limit' } },
  });
});

browserTest('blocks are moved, selected, and copied to another flow', async () => {
  const rig = await testRig();
  const { page } = rig;
  const blocks = { rows: ROWS, save: { ...SAVE, from: 'rows' }, flat: { type: 'flatten' } };
  await rig.addFlow('first', { blocks });
  await rig.addFlow('second', { blocks: { rows: ROWS } });
  await page.goto('/flows/first');

  await button(page, 'flat').click({ button: 'right' });
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press('Escape');

  await pull(page, button(page, 'flat'), wire(page, 'rows to save'));
  await page.mouse.up();
  await draft(rig, 'first').toMatchObject({
    blocks: { flat: { from: 'rows' }, save: { from: 'flat' } },
    layout: { rows: [0, 0], flat: [280, 0], save: [560, 0] },
  });

  const [x, y] = await middleOf(button(page, 'rows'));
  await page.keyboard.down('Shift');
  await page.mouse.move(x - 140, y - 80);
  await page.mouse.down();
  await page.mouse.move(x + 20, y + 80, { steps: 4 });
  await page.mouse.up();
  await button(page, 'flat').click();
  await page.keyboard.up('Shift');
  await page.keyboard.press('ControlOrMeta+c');

  const other = await rig.context.newPage();
  await other.goto('/flows/second');
  await button(other, 'rows').waitFor();
  await other.keyboard.press('ControlOrMeta+v');
  await draft(rig, 'second').toHaveProperty('blocks', {
    rows: ROWS,
    rows2: ROWS,
    flat: { type: 'flatten', from: 'rows2' },
  });
  await button(other, 'Undo').click();
  await button(other, 'flat').waitFor({ state: 'detached' });
});

browserTest('a flow is drawn by keyboard alone, and shows its run', async () => {
  const rig = await testRig();
  const { page } = rig;
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const hasFocus = (name: string) => button(page, name).and(page.locator(':focus')).waitFor();
  await rig.addFlow('keyed', { blocks: { rows: ROWS, save: SAVE } });
  await page.goto('/flows/keyed');

  await button(page, 'rows').focus();
  await press('ArrowDown');
  await hasFocus('save');
  await press('ArrowUp', 'c');
  await choose(page, 'save');
  await hasFocus('rows');
  await press('i', 'Enter');
  await choose(page, 'flatten');
  await wire(page, 'flatten to save').waitFor({ state: 'attached' });

  await button(page, 'flatten').focus();
  await press('Escape', 'n');
  await page.getByRole('textbox', { name: 'Note' }).pressSequentially('<b>and</b> delete');
  await press('Escape', 'ControlOrMeta+Shift+ArrowRight', 'ControlOrMeta+k');
  expect(await accessibilityFaults(page)).toEqual([]);
  await choose(page, 'add schedule');
  await canvasOf(page).getByText(/06:00/).waitFor();
  await button(page, 'schedule').focus();
  await press('d');
  await draft(rig, 'keyed').toMatchObject({
    notes: { note: { text: '<b>and</b> delete', width: 250 } },
    triggers: { schedule: { type: 'schedule', disabled: true } },
  });

  await press('Delete', 'l');
  await draft(rig, 'keyed').toMatchObject({ layout: { flatten: [280, 0], save: [560, 0] } });
  await press('ControlOrMeta+Enter');
  await wire(page, 'flatten to save').getByText('2').waitFor();
  await expect
    .poll(
      () =>
        canvasOf(page)
          .getByRole('img', { name: /^Succeeded/ })
          .count(),
      { timeout: 15_000 },
    )
    .toBe(3);
  expect(await accessibilityFaults(page)).toEqual([]);
});
