import { httpBlocks as blocks } from '@millrace/blocks-http';
import { fakeApi, respond } from '@millrace/kit/fake-api';
import { openStore } from '@millrace/store';
import { runBlocks, temporaryFolder } from '@millrace/testing';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { openConnections } from './open.ts';

// A wait moves the clock, so nothing here depends on real time.
vi.mock('node:timers/promises', async (original) => ({
  ...(await original()),
  async setTimeout(milliseconds: number) {
    vi.setSystemTime(Date.now() + milliseconds);
  },
}));
beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'], now: 0 });
});
afterEach(() => vi.useRealTimers());

const { signal } = new AbortController();

/** Each call stands for another process with the same home. */
async function connectionsAt(home: string, settings: object) {
  const store = await openStore(home);
  onTestFinished(() => store.close());
  const written = { type: 'bearer', token: 'token', baseUrl: 'https://example.com', ...settings };
  return openConnections(store, { MILLRACE_CONNECTION_CRM: JSON.stringify(written) });
}

it('spaces the turns of all who share a home', async () => {
  const home = temporaryFolder();
  const settings = { rateLimit: { requests: 2 } };
  const users = [await connectionsAt(home, settings), await connectionsAt(home, settings)];
  const starts = [];
  for (const user of [...users, ...users]) {
    await (await user.http('crm')).budget.take(signal);
    starts.push(Date.now());
  }
  expect(starts).toEqual([0, 500, 1000, 1500]);
});

it('keeps a high rate, which books several turns at once', async () => {
  const connections = await connectionsAt(temporaryFolder(), { rateLimit: { requests: 100 } });
  const { budget } = await connections.http('crm');
  await Promise.all(Array.from({ length: 101 }, () => budget.take(signal)));
  expect(Date.now()).toBe(1000);
});

it('is one for the stages of a run', async () => {
  const api = await fakeApi([{}]);
  const settings = { baseUrl: api.url, rateLimit: { requests: 1, seconds: 10 } };
  const connections = await connectionsAt(temporaryFolder(), settings);
  const call = { type: 'http.request', with: { connection: 'crm', url: '/' } };
  await runBlocks({ a: call, b: call, c: call }, { blocks, connections });
  expect([api.requests.length, Date.now()]).toEqual([3, 20_000]);
});

it.each([
  ['30', 30_000],
  ['86400', 0],
])('after a 429 with Retry-After %s, holds others until %i ms', async (seconds, until) => {
  const api = await fakeApi([respond(429, '', { 'retry-after': seconds })]);
  const home = temporaryFolder();
  const connections = await connectionsAt(home, { baseUrl: api.url });
  const call = { type: 'http.request', with: { connection: 'crm', url: '/', retry: { times: 0 } } };
  await runBlocks({ call }, { blocks, connections });
  expect(Date.now()).toBe(0);
  const other = await connectionsAt(home, { baseUrl: api.url });
  await (await other.http('crm')).budget.take(signal);
  expect(Date.now()).toBe(until);
});
