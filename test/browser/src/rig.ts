/* The built server, the sample CRM and Chromium, for tests, the benchmark and screenshots. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startSampleApi } from '@millrace/sample-api';
import axe from 'axe-core';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const COMMAND = resolve(ROOT, process.env.MILLRACE_TEST_BUILD ?? 'dist', 'cli.js');
export const OWNER = { username: 'owner', password: 'a long enough password' };

const TOKEN = 'a-token-that-only-tests-use';
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];

/** `CHROMIUM`, or the first on the `PATH`. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
}

export interface RigOptions extends BrowserContextOptions {
  /** Leaves the owner's account to be made from `setupLink`. */
  isFirstStart?: boolean;
  /** Companies in the sample CRM. The default is 300. */
  rows?: number;
  latency?: number;
  /** More variables for the server. */
  variables?: Record<string, string>;
}

export type Rig = Awaited<ReturnType<typeof startRig>>;

export async function startRig(given: RigOptions = {}) {
  const { isFirstStart, rows = 300, latency, variables, ...options } = given;
  const folder = mkdtempSync(join(tmpdir(), 'millrace-browser-'));
  const [crm, server, browser] = await Promise.all([
    startSampleApi({ rows, latency }),
    startServer(folder, variables),
    chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] }),
  ]);
  const { url, setupLink } = server;
  const context = await browser.newContext({
    baseURL: url,
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  context.setDefaultTimeout(15_000);

  /** What pages have written to the console as errors, or thrown. */
  const errors: string[] = [];
  context.on('weberror', (thrown) => errors.push(thrown.error().stack ?? thrown.error().message));
  context.on('console', (message) => {
    if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
  });
  if (!isFirstStart) {
    const data = { ...OWNER, token: setupLink.split('token=')[1] };
    await context.request.post('/api/setup', {
      data,
      headers: { origin: url },
      failOnStatusCode: true,
    });
  }

  /** Calls the API as an admin, and gives the reply. */
  async function api(method: string, path: string, body?: unknown) {
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${text}`);
    return JSON.parse(text || 'null');
  }

  /** Saves a flow, with `version: 1` added. */
  function addFlow(id: string, document: object, { publish = false } = {}) {
    return api('POST', '/api/import', {
      flows: [{ id, document: { version: 1, ...document } }],
      publish,
      force: true,
    });
  }

  async function close(): Promise<void> {
    await browser.close();
    await Promise.all([server.stop(), crm.close()]);
    rmSync(folder, { recursive: true, force: true });
  }

  const page = await context.newPage();
  return {
    url,
    setupLink,
    folder,
    files: join(folder, 'files'),
    crm,
    context,
    page,
    errors,
    api,
    addFlow,
    close,
  };
}

async function startServer(folder: string, variables: RigOptions['variables']) {
  const child = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', '--drain', '0'], {
    cwd: folder,
    env: { ...process.env, MILLRACE_TOKEN: TOKEN, ...variables },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  const kill = () => child.kill();
  process.once('exit', kill);
  const setupLink = await new Promise<string>((resolve, reject) => {
    let told = '';
    child.stderr.on('data', (text) => {
      told += text;
      const [link] = told.match(/http\S+#token=\S+(?=\n)/) ?? [];
      if (link) resolve(link);
    });
    child.on('close', () => reject(new Error(`The server ended: ${told}`)));
  });
  async function stop(): Promise<void> {
    process.off('exit', kill);
    kill();
    await exited;
  }
  return { url: new URL(setupLink).origin, setupLink, stop };
}

/** What axe finds that is serious or worse, a line for each place. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run()');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    );
}
