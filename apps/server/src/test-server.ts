import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { temporaryFolder } from '@millrace/testing';
import { pino } from 'pino';
import { onTestFinished, vi } from 'vitest';
import type { Clock } from './clock.ts';
import { startServer } from './server.ts';
import type { Settings } from './settings.ts';

export const ADMIN_TOKEN = 'a-token-that-only-tests-use';

/** The built command, which workers run. `MILLRACE_TEST_BUILD` names a build other than dist/. */
export const BUILT_COMMAND = resolve(
  process.env.MILLRACE_TEST_BUILD ?? fileURLToPath(new URL('../../../dist', import.meta.url)),
  'cli.js',
);

export interface TestSettings extends Partial<Settings> {
  clock?: Clock;
}

/** Calls an API as an admin, unless `headers` says otherwise. */
export function apiAt(url: string) {
  async function call(
    method: string,
    path: string,
    body?: unknown,
    headers?: Record<string, string>,
  ) {
    const response = await fetch(url + path, {
      method,
      headers: {
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...(headers ?? { authorization: `Bearer ${ADMIN_TOKEN}` }),
      },
      body: body === undefined || typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = text !== '' && response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }

  /** Publishes a flow, which activates a new one. `version: 1` is added. */
  async function publish(id: string, document: object): Promise<void> {
    const flows = [{ id, document: { version: 1, ...document } }];
    const { status, text } = await call('POST', '/api/import', {
      flows,
      publish: true,
      force: true,
    });
    if (status >= 300) throw new Error(`Could not publish "${id}": ${text}`);
  }

  /** The run, once it has ended. */
  function ended(id: string) {
    return vi.waitFor(
      async () => {
        const { body } = await call('GET', `/api/runs/${id}`);
        if (!body.endedAt) throw new Error(`The run is ${body.status ?? body.error}.`);
        return body;
      },
      { timeout: 50_000, interval: 25 },
    );
  }

  return { call, publish, ended };
}

/** A server in this process, on loopback, that stops when the current test ends. */
export async function testServer({ clock, ...given }: TestSettings = {}) {
  const folder = temporaryFolder();
  const settings: Settings = {
    version: '0.0.0',
    home: join(folder, 'home'),
    files: join(folder, 'files'),
    canvas: resolve(BUILT_COMMAND, '../canvas'),
    examples: fileURLToPath(new URL('../../../examples', import.meta.url)),
    host: '127.0.0.1',
    port: 0,
    workers: 2,
    workerMegabytes: 512,
    drainSeconds: 0,
    workerCommand: [BUILT_COMMAND, 'server-worker'],
    ...given,
    environment: { ...process.env, MILLRACE_TOKEN: ADMIN_TOKEN, ...given.environment },
  };
  const server = await startServer(settings, pino({ level: 'error' }), clock);
  let closing: Promise<void> | undefined;
  const close = () => {
    closing ??= server.close();
    return closing;
  };
  onTestFinished(close);
  return { ...server, ...apiAt(server.url), settings, close };
}
