import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { AlreadyRunningError } from '@millrace/engine';
import { FlowError } from '@millrace/flow';
import { WrongCall } from '@millrace/host';
import { DataError, z } from '@millrace/kit';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ADMIN_TOKEN, apiAt, testServer } from '../test-server.ts';
import { ApiError } from './api-error.ts';
import { createApp } from './app.ts';
import { defineRoute } from './route.ts';

const base = { group: 'Tests', summary: 'A test', role: 'viewer', method: 'post' } as const;
const echo = defineRoute({
  ...base,
  path: '/api/echo',
  body: z.unknown(),
  reply: z.unknown(),
  handle: ({ body }) => body,
});

async function appWith(...routes) {
  const server = await testServer();
  const lines = [];
  const log = pino({}, { write: (line) => lines.push(JSON.parse(line)) });
  const http = createServer(createApp({ ...server.services, log }, routes));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void http.close().closeAllConnections());
  const url = `http://127.0.0.1:${http.address().port}`;
  const post = (path, body, headers = {}) =>
    fetch(url + path, {
      method: 'POST',
      body,
      headers: {
        authorization: `Bearer ${ADMIN_TOKEN}`,
        'content-type': 'application/json',
        ...headers,
      },
    });
  return { ...apiAt(url), post, lines, server };
}

test('a body keeps its digits and the order of its keys, after a byte order mark', async () => {
  const { call } = await appWith(echo);
  for (const json of ['{"b":12345678901234567890,"2024":{"z":1,"7":2}}', '{"__proto__":[1e400]}']) {
    expect((await call('POST', '/api/echo', `\uFEFF${json}`)).text).toBe(json);
  }
  expect((await call('POST', '/api/echo')).body).toEqual({});
});

test('a body that cannot be read is refused with the cause', async () => {
  const { post } = await appWith(echo);
  const large = Buffer.alloc(11 * 1024 * 1024, ' ');
  const cases = [
    ['{"a":', {}, 400, 'as JSON'],
    ['['.repeat(300) + ']'.repeat(300), {}, 400, 'nested'],
    [Buffer.from([0x22, 0xff, 0x22]), {}, 400, 'not UTF-8'],
    ['{}', { 'content-encoding': 'gzip' }, 400, 'Cannot read the body'],
    [large, {}, 413, '10 MB'],
    [gzipSync(large), { 'content-encoding': 'gzip' }, 413, '10 MB'],
    ['{}', { 'content-type': 'text/plain' }, 415, 'application/json'],
    ['{}', { 'content-encoding': 'lzma' }, 415, 'lzma'],
  ];
  for (const [body, headers, status, cause] of cases) {
    const response = await post('/api/echo', body, headers);
    expect([response.status, await response.text()]).toEqual([
      status,
      expect.stringContaining(cause),
    ]);
  }
});

test('a public route takes only a small body', async () => {
  const { call } = await appWith({ ...echo, role: 'public' });
  const { status, text } = await call('POST', '/api/echo', ['x'.repeat(20_000)], {});
  expect([status, text]).toEqual([413, expect.stringContaining('16 KB')]);
});

test('a wrong query or body names its field', async () => {
  const schema = z.strictObject({ limit: z.string() });
  const { call } = await appWith({ ...echo, query: schema, body: schema });
  expect((await call('POST', '/api/echo?limt=1')).body.error).toMatch(
    /query.*Did you mean "limit"/,
  );
  expect(await call('POST', '/api/echo?limit=1', { limit: 1 })).toMatchObject({
    status: 400,
    body: { problems: [{ setting: 'limit' }] },
  });
});

test.each([
  [new ApiError(418, 'No.', { why: 1 }), 418, { error: 'No.', why: 1 }],
  [new FlowError([{ message: 'No.' }]), 422, { error: 'No.', problems: [{ message: 'No.' }] }],
  [new WrongCall('No.'), 400, { error: 'No.' }],
  [new DataError('No.'), 400, { error: 'No.' }],
  [new AlreadyRunningError('No.', 'other'), 409, { error: 'No.' }],
  [new Error('/private/path'), 500, { error: 'The server failed. Its log says why.' }],
])('%o becomes a %i', async (error, status, body) => {
  const { call, lines } = await appWith({ ...echo, handle: () => Promise.reject(error) });
  const reply = await call('POST', '/api/echo');
  expect([reply.status, reply.body]).toEqual([status, body]);
  expect(lines.filter((line) => line.err).length).toBe(status === 500 ? 1 : 0);
});

test("a reply that is not JSON is the server's failure", async () => {
  const { call } = await appWith({ ...echo, handle: () => new Map() });
  expect((await call('POST', '/api/echo')).status).toBe(500);
});

test('a failure in the middle of a reply cuts it off', async () => {
  const handle = ({ response }) => {
    response.write('half');
    throw new Error('No.');
  };
  const { call } = await appWith({ ...echo, reply: undefined, handle });
  await expect(call('POST', '/api/echo')).rejects.toThrow();
});

test('an unknown or malformed path gets JSON, with the safe headers', async () => {
  const { call } = await appWith({ ...echo, path: '/api/echo/:id' });
  expect((await call('POST', '/api/echo/%E0')).status).toBe(400);
  const { status, body, headers } = await call('GET', '/api/nothing');
  expect([status, body.error]).toEqual([404, 'There is no route GET /api/nothing.']);
  expect(Object.fromEntries(headers)).toMatchObject({
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    'content-security-policy': expect.stringMatching(/default-src 'self'.*frame-ancestors 'none'/),
  });
  expect(headers.has('x-powered-by') || headers.has('strict-transport-security')).toBe(false);
});

test('a request logs one line, without its query, body or token', async () => {
  const { call, lines } = await appWith(echo);
  await call('POST', '/api/echo?code=hidden', { password: 'hidden' });
  await vi.waitFor(() => expect(lines).toHaveLength(1));
  expect(lines[0]).toMatchObject({
    method: 'POST',
    path: '/api/echo',
    status: 200,
    caller: 'token',
  });
  expect(JSON.stringify(lines)).not.toMatch(new RegExp(`hidden|${ADMIN_TOKEN}`));
});

test('only a call that succeeds enters the audit log', async () => {
  const handle = ({ body, audit }) => {
    audit({ size: 2 });
    if (body.fail) throw new ApiError(409, 'No.');
  };
  const { call, server } = await appWith({ ...echo, reply: undefined, audit: 'test.do', handle });
  expect((await call('POST', '/api/echo?a=1')).status).toBe(204);
  await call('POST', '/api/echo', { fail: true });
  expect((await server.call('GET', '/api/audit')).body.entries).toMatchObject([
    {
      actor: 'token',
      action: 'test.do',
      path: '/api/echo',
      details: { size: 2 },
      address: '127.0.0.1',
    },
  ]);
});
