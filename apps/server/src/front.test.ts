import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { testServer } from './test-server.ts';

test('a request that offers HTTP/2 is answered in HTTP/1.1, again and again', async () => {
  const server = await testServer();
  await server.publish('measure', {
    triggers: { call: { type: 'webhook', auth: 'none' } },
    blocks: { reply: { type: 'respond', with: { body: '{{ $length(body) }}' } } },
  });
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  const headers = { connection: 'Upgrade', upgrade: 'h2c', 'content-type': 'text/plain' };
  async function offer(method: string, path: string, body?: string, more = {}) {
    const options = { method, headers: { ...more, ...headers }, agent };
    const sent = request(server.url + path, options).end(body);
    const [response] = await once(sent, 'response');
    return [response.statusCode, await text(response), sent.reusedSocket];
  }

  expect(await offer('POST', '/hooks/measure', 'abc')).toEqual([200, '3', false]);
  expect(await offer('POST', '/hooks/measure', 'a'.repeat(1e6))).toEqual([200, '1000000', true]);
  const many = { a: Array(2500).fill('1') };
  expect(await offer('POST', '/hooks/measure', 'abcd', many)).toEqual([200, '4', true]);
  expect(await offer('GET', '/api/flows')).toEqual([401, expect.stringContaining('Sign in'), true]);
});
