import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { expect } from 'vitest';
import { browserTest, testRig } from './browser-test.ts';
import { accessibilityFaults } from './rig.ts';

const RECORDS = [
  {
    name: '<b>Mill</b>',
    stage: 'won',
    qty: '12',
    address: { city: 'Lyon' },
    'Order date': '2024-03-05',
  },
  { name: null, stage: 'churned', qty: '', address: { city: 'Nice' } },
  { name: 'Weir', qty: '3' },
];

/** Opens the inspector on a block that gets these records. */
async function inspecting(block: object) {
  const rig = await testRig();
  const { page } = rig;
  mkdirSync(rig.files, { recursive: true });
  writeFileSync(join(rig.files, 'rows.json'), JSON.stringify(RECORDS));
  const rows = { type: 'file.read', with: { path: 'rows.json' } };
  await rig.addFlow('trial', { blocks: { rows, tried: { from: 'rows', ...block } } });
  await page.goto('/flows/trial');
  await page.locator('.react-flow__node[data-id="tried"]').click();
  const panel = page.getByRole('region', { name: 'Settings' });
  await panel.locator('[contenteditable]').first().waitFor();
  await page.getByRole('region', { name: 'In', exact: true }).getByText('Lyon').first().waitFor();
  return {
    page,
    panel,
    box: (name: string) => panel.getByRole('textbox', { name, exact: true }),
    button: (name: string) => panel.getByRole('button', { name, exact: true }),
    column: (name: string) =>
      page.getByRole('region', { name: 'In', exact: true }).getByRole('columnheader', { name }),
    saved: async () => (await rig.api('GET', '/api/flows/trial')).document.blocks.tried.with,
  };
}

const eventually = <Seen>(read: () => Promise<Seen>) => expect.poll(read, { timeout: 15_000 });
const textOf = (locator: Locator) => eventually(() => locator.textContent());

browserTest('a formula is typed, completed, tried and mended', async () => {
  const { page, panel, box, button, column } = await inspecting({
    type: 'map',
    with: { fields: { out: 'name' } },
  });
  const { keyboard } = page;
  const formula = box('Formula for out');
  const result = panel.getByRole('status').first();
  await textOf(result).toBe('"<b>Mill</b>"');

  await formula.press('Control+Space');
  await page.getByRole('option', { name: 'name' }).first().waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);

  const whole = `$join([address.city, "it's", \`Order date\`], '{(')`;
  await formula.clear();
  await keyboard.type(whole, { delay: 5 });
  expect(await formula.textContent()).toBe(whole);
  await textOf(result).toBe(`"Lyon{(it's{(2024-03-05"`);

  await formula.clear();
  await keyboard.type('$upperc');
  await page.getByText('The text in capitals.').waitFor();
  await page.getByRole('option', { name: '$uppercase' }).click();
  await keyboard.type('address.');
  await page.getByRole('option', { name: 'city "Lyon"' }).waitFor();
  await keyboard.press('Escape');
  await page.getByRole('listbox').waitFor({ state: 'detached' });
  await keyboard.type('city) & ');
  await column('Order date').click();
  await textOf(formula).toBe('$uppercase(address.city) & `Order date`');

  await formula.fill("'Dear ' & name");
  await button("Use $ifEmpty(name, '')").click();
  await textOf(formula).toBe("'Dear ' & $ifEmpty(name, '')");

  await formula.fill('1 + qty');
  await textOf(result).toContain('must evaluate to a number');
  await textOf(formula.locator('.cm-formula-mistake')).toBe('+');

  await formula.fill('($again := function() { $again() }; $again())');
  await textOf(result).toContain('Stopped after 3 seconds');
  await formula.fill('$from.rows.stage');
  await textOf(result).toBe('"won"');
  await keyboard.press('Tab');
  await button('Remove out').and(page.locator(':focus')).waitFor();
});

browserTest('a condition is built from rules', async () => {
  const { page, panel, box, button, saved } = await inspecting({
    type: 'condition',
    with: { test: "stage != 'churned'" },
  });
  await panel.getByText('1 of 3 samples matches').waitFor();
  await panel.getByText('stage is missing in some samples').waitFor();
  expect(await panel.getByLabel('Operator 1').inputValue()).toBe('isNot');

  await button('Add rule').click();
  await panel.getByRole('radio', { name: 'Formula' }).click();
  await textOf(panel.getByRole('textbox')).toBe("stage != 'churned'");
  await panel.getByRole('radio', { name: 'Rules' }).click();

  await button('Add rule').click();
  await page.keyboard.type('qty');
  await panel.getByLabel('Operator 2').selectOption('is greater than');
  await box('Value 2').click();
  await page.getByRole('option', { name: '3', exact: true }).click();
  await eventually(saved).toEqual({ test: "$not(stage = 'churned') and $asNumber(qty) > 3" });
  await panel.getByRole('radio', { name: 'Any' }).click();
  await panel.getByText('2 of 3 samples match').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);

  await panel.getByRole('radio', { name: 'Formula' }).click();
  await panel.getByRole('textbox').fill('$length(qty) > 1');
  await panel.getByRole('radio', { name: 'Rules' }).click();
  await panel.getByText('This formula cannot be shown as rules.').waitFor();
  await textOf(panel.getByRole('textbox')).toBe('$length(qty) > 1');
});

browserTest('fields are mapped by name, pasted, dropped and reordered', async () => {
  const { page, box, button, column, saved } = await inspecting({
    type: 'map',
    with: { fields: { name: 'name' } },
  });
  const { keyboard } = page;
  const entries = async () =>
    Object.entries((await saved()).fields).map((entry) => entry.join('='));

  await button('Add field').click();
  await keyboard.type('City');
  await textOf(box('Formula for City')).toBe('address.city');
  await button('Add field').click();
  await keyboard.type('stage');
  await keyboard.press('Tab');
  await keyboard.type("'new'");
  await button('Add field').click();
  await keyboard.type('qty');
  await box('Formula for qty').click();
  await keyboard.type('1');
  await box('Name of field 4').fill('name');
  await page.getByText('Name taken: saved as name_2').waitFor();
  await eventually(entries).toEqual(['name=name', 'City=address.city', "stage='new'", 'name_2=1']);
  expect(await accessibilityFaults(page)).toEqual([]);

  await button('Remove name_2').click();
  await button('Add field').click();
  await page.evaluate("navigator.clipboard.writeText('order_date,QTY')");
  await keyboard.press('ControlOrMeta+V');
  await button('Move name').focus();
  await keyboard.press('ArrowDown');
  await keyboard.press('ArrowDown');
  await button('Move QTY').dragTo(button('Move City'), { targetPosition: { x: 5, y: 2 } });
  await column('stage').dragTo(button('Add field'));
  await box('Formula for City').clear();
  await column('Order date').dragTo(box('Formula for City'));
  await eventually(entries).toEqual([
    'QTY=qty',
    'City=`Order date`',
    "stage='new'",
    'name=name',
    'order_date=`Order date`',
    'stage_2=stage',
  ]);

  const undo = page.getByRole('button', { name: 'Undo' });
  while (await undo.isEnabled()) await undo.click();
  await box('Name of field 2').waitFor({ state: 'detached' });
  await textOf(box('Formula for name')).toBe('name');
});
