/* Measures the canvas in headless Chromium, with no GPU. Scripts for the page are text, as they use its DOM. */
import { type Rig, startRig } from '@millrace/browser-tests/rig';
import { quantile } from '../quantile.ts';

const ROUNDS = 5;
const EDITS = 30;
const BLOCKS = 500;
const CHAIN = 20;
const LONGEST_MILLISECONDS = 180_000;

/** Chains that each begin at the API, with a condition at every fifth block. */
function largeFlow(api: string) {
  const blocks: Record<string, object> = {};
  const layout: Record<string, number[]> = {};
  for (let at = 0; at < BLOCKS; at++) {
    const place = at % CHAIN;
    const from = place % 5 === 0 ? `b${at - 1}.yes` : `b${at - 1}`;
    if (place === 0)
      blocks[`b${at}`] = {
        type: 'http.list',
        with: { url: `${api}/companies`, records: 'results' },
      };
    else if (place % 5 === 4)
      blocks[`b${at}`] = { type: 'condition', from, with: { test: 'id > 0' } };
    else
      blocks[`b${at}`] = {
        type: 'map',
        from,
        with: { fields: { id: 'id', name: `name & '${at}'` } },
      };
    layout[`b${at}`] = [place * 280, Math.floor(at / CHAIN) * 160];
  }
  return { blocks, layout };
}

/** Milliseconds from the start of a page load until the frame after wires and summaries are drawn. */
const WHEN_DRAWN = `globalThis.drawn = new Promise(function look(resolve) {
  const isDrawn = document.querySelector('.react-flow__edge') && document.querySelector('[data-id="b1"]')?.textContent.includes('name');
  requestAnimationFrame(() => (isDrawn ? resolve(performance.now()) : look(resolve)));
})`;

const COUNT_FRAMES = `globalThis.frameTimes = [];
  requestAnimationFrame(function count(time) { frameTimes.push(time); requestAnimationFrame(count); })`;

/** Milliseconds from the next key to the frame in which the outgoing records show this text. */
const whenPreviewed = (text: string) => `globalThis.previewed = new Promise((resolve) => {
  addEventListener('keydown', ({ timeStamp }) => requestAnimationFrame(function look() {
    if (document.querySelector('[aria-label="Records out"]').textContent.includes('${text}')) resolve(performance.now() - timeStamp);
    else requestAnimationFrame(look);
  }), { once: true, capture: true });
}); undefined`;

const SCRIPT_BYTES = `performance.getEntriesByType('resource')
  .filter(({ name }) => name.endsWith('.js')).reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)`;

/** In a new tab with an empty cache. */
async function open({ context }: Rig, path: string) {
  const page = await context.newPage();
  await (await context.newCDPSession(page)).send('Network.clearBrowserCache');
  await page.addInitScript(WHEN_DRAWN);
  await page.goto(path);
  return page;
}

async function opening(rig: Rig): Promise<string> {
  const times: number[] = [];
  while (times.length < ROUNDS) {
    const page = await open(rig, '/flows/large');
    times.push(await page.evaluate<number>('drawn'));
    await page.close();
  }
  return `Opening ${BLOCKS} blocks: median ${quantile(times, 0.5).toFixed(0)} ms, worst ${quantile(times, 1).toFixed(0)} ms`;
}

async function dragging({ page }: Rig, isAllInView: boolean): Promise<string> {
  await page.goto('/flows/large');
  await page.locator('[data-card="b1"]').waitFor();
  if (isAllInView) await page.getByRole('button', { name: 'Fit to the screen' }).click();
  await page.waitForTimeout(1000);
  const card = page.locator('.react-flow__node[data-id="b22"]');
  const { x = 0, y = 0, width = 0, height = 0 } = (await card.boundingBox()) ?? {};
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.evaluate(COUNT_FRAMES);
  await page.mouse.move(x + 500, y + 300, { steps: 240 });
  const times = await page.evaluate<number[]>('frameTimes');
  if (((await card.boundingBox())?.x ?? 0) < x + 300) throw new Error('The block did not move.');
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.up();
  const perSecond = ((times.length - 1) * 1000) / (Math.max(...times) - Math.min(...times));
  return `Dragging a block${isAllInView ? ', with all in view' : ''}: ${perSecond.toFixed(0)} frames a second`;
}

async function previewing({ page }: Rig): Promise<string> {
  await page.goto('/flows/large');
  await page.locator('[data-card="b2"]').click();
  await page.getByRole('grid', { name: 'Records out' }).waitFor();
  await page
    .getByRole('textbox', { name: 'Formula for name' })
    .and(page.locator('[contenteditable]'))
    .click();
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  const times: number[] = [];
  while (times.length < EDITS) {
    await page.waitForTimeout(300);
    await page.evaluate(whenPreviewed('z'.repeat(times.length + 1)));
    await page.keyboard.press('z');
    times.push(await page.evaluate<number>('previewed'));
  }
  const [median, most, worst] = [0.5, 0.9, 1].map((share) => quantile(times, share).toFixed(0));
  return `From a key to its preview: median ${median} ms, 90% within ${most} ms, worst ${worst} ms`;
}

async function scriptSize(rig: Rig, path: string): Promise<string> {
  const page = await open(rig, path);
  await page.waitForLoadState('networkidle');
  const bytes = await page.evaluate<number>(SCRIPT_BYTES);
  await page.close();
  return `Gzipped script of ${path}: ${(bytes / 1000).toFixed(0)} kB`;
}

const rig = await startRig({ latency: 200 });
// Playwright puts no limit on a script in the page, but closing the browser ends it.
setTimeout(rig.close, LONGEST_MILLISECONDS).unref();
try {
  await rig.addFlow('large', largeFlow(rig.crm.url));
  console.log(await opening(rig));
  console.log(await dragging(rig, false));
  console.log(await dragging(rig, true));
  console.log(await previewing(rig));
  for (const path of ['/', '/flows/large']) console.log(await scriptSize(rig, path));
} finally {
  await rig.close();
}
