import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { accessibilityFaults } from './rig.ts';

/** What someone with only a mouse and a keyboard can do on a page. */
export function personAt(page: Page) {
  const { keyboard } = page;
  const named = (
    role: Parameters<Page['getByRole']>[0],
    name: string,
    within: Page | Locator = page,
  ) => within.getByRole(role, { name, exact: true });
  const card = (id: string) => page.locator(`[data-card="${id}"]`);
  const runBar = named('region', 'Run');

  /** Replaces what is in a field. */
  async function type(name: string, text: string): Promise<void> {
    await named('textbox', name).click();
    await keyboard.press('ControlOrMeta+a');
    await keyboard.type(text);
  }

  /** Picks from a list by typing the start of the option. */
  async function pick(name: string, start: string): Promise<void> {
    await named('combobox', name).focus();
    await keyboard.type(start);
  }

  /** It follows the selected block. */
  async function add(title: string): Promise<void> {
    await named('button', 'Add block').click();
    await keyboard.type(title);
    await page
      .getByRole('option', { name: new RegExp(`^${title}`) })
      .first()
      .click();
  }

  /** Adds a row to the mapper. Without a formula, it is matched by name. */
  async function mapField(name: string, formula?: string): Promise<void> {
    await named('button', 'Add field').click();
    await keyboard.type(name);
    if (formula) await type(`Formula for ${name}`, formula);
  }

  async function run(outcome = 'Succeeded'): Promise<void> {
    const before = page.url();
    await named('button', 'Run').click();
    await page.waitForURL((url) => url.href !== before);
    await runBar
      .locator(`a[href="/runs/${new URL(page.url()).searchParams.get('run')}"]`)
      .waitFor();
    await runBar.getByText(outcome, { exact: true }).waitFor();
  }

  async function download(from: Locator): Promise<{ name: string; text: string }> {
    const [file] = await Promise.all([page.waitForEvent('download'), from.click()]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
  }

  /** Checks the screen with axe. If `SCREENSHOTS` names a folder, it is also saved there. */
  async function look(name: string): Promise<void> {
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
    expect(await accessibilityFaults(page), name).toEqual([]);
  }

  const click = (name: string) => named('button', name).click();
  const openTab = (name: string) => named('link', name, named('navigation', 'Views')).click();
  return { named, card, runBar, click, type, pick, add, mapField, run, download, openTab, look };
}
