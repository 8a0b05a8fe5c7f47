/* Takes the README's picture: an example flow, just run, with one block open. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, startRig } from './rig.ts';

const rig = await startRig({ rows: 5000, viewport: { width: 1600, height: 900 } });
try {
  const { page } = rig;
  const flow = JSON.parse(readFileSync(join(ROOT, 'examples/companies-to-csv.flow.json'), 'utf8'));
  flow.inputs.api.default = rig.crm.url;
  await rig.addFlow('companies', flow);
  await page.goto('/flows/companies');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByRole('region', { name: 'Run' }).getByText('Succeeded').waitFor();
  await page.locator('[data-card="row"]').click();
  await page.getByRole('grid', { name: 'Records out' }).waitFor();
  await page.getByRole('button', { name: 'Fit to the screen' }).click();
  await page.mouse.move(0, 0);
  // For the view to settle, and the formulas' results to come.
  await page.waitForTimeout(1500);
  await page.screenshot({ path: join(ROOT, 'docs/canvas.png') });
} finally {
  await rig.close();
}
