import { expect, test } from 'vitest';
import { testServer } from '../test-server.ts';
import { examine } from './examine.ts';
import { importAs, saying, withBlock } from './test-flows.ts';

/** The parser's work doubles with each level. */
const ENDLESS = `${'('.repeat(40)}a${' ?? 1)'.repeat(40)}`;
const endless = withBlock('map', { fields: { a: ENDLESS } });
const TOO_SLOW = { message: expect.stringContaining('took over 5 s') };

test('the checks of one import share a time limit, and the next has its own', async () => {
  const server = await testServer();
  const flows = Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`slow${n}`, endless]));
  const refused = await importAs(server, flows);
  expect(refused.status).toBe(422);
  expect(refused.body.problems).toMatchObject(Array(100).fill(TOO_SLOW));
  expect((await importAs(server, { slow0: saying('a') })).status).toBe(200);
});

test('a flow that ran out of time is checked again only once it changes', async () => {
  const texts = { slow: JSON.stringify(endless) };
  const stopped = examine('slow', texts);
  expect(stopped.problems).toEqual([TOO_SLOW]);
  await Promise.resolve();
  expect(examine('slow', { ...texts })).toBe(stopped);
  expect(examine('slow', { slow: JSON.stringify(saying('a')) }).problems).toEqual([]);
});

test("a connection's formula has the same limit", async () => {
  const { call } = await testServer();
  const [baseUrl, tokenUrl] = ['http://127.0.0.1:1', 'http://127.0.0.1:1/token'];
  const settings = { baseUrl, tokenUrl, clientId: 'a', clientSecret: 'b', expiredWhen: ENDLESS };
  const body = { name: 'crm', type: 'oauth2-client', settings };
  expect((await call('POST', '/api/connections', body)).body.error).toContain('took over 5 s');
});
