import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { hookedFlow, JSON_TYPE, startPost, testDoor } from './test-door.ts';

describe('addresses', () => {
  test('the short one is the first webhook, and each has a long one', async () => {
    const { server, post, calls } = await testDoor();
    await server.publish('shop', hookedFlow({ a: { auth: 'none' }, b: { auth: 'none' } }));
    for (const path of ['shop', 'shop/a', 'shop/b', 'shop/b/', 'sh%6Fp/?x=1']) {
      expect((await post({}, `/hooks/${path}`)).status).toBe(202);
    }
    expect(calls.map((call) => call.triggerName)).toEqual(['a', 'a', 'b', 'b', 'a']);
  });

  test('what is unknown, disabled or inactive gets the same 404', async () => {
    const { server, post, calls } = await testDoor();
    const triggers = { a: { auth: 'none', disabled: true }, b: { auth: 'none' } };
    await server.publish('shop', hookedFlow(triggers));
    const unknown = await post({}, '/hooks/other');
    const expectUnknown = async (path: string) =>
      expect(await post({}, path)).toMatchObject({ status: 404, text: unknown.text });
    for (const path of ['', 'shop', 'shop/a', 'shop/c', 'shop/b/c', '%E0%A4', '__proto__']) {
      await expectUnknown(`/hooks/${path}`);
    }
    await server.call('POST', '/api/flows/shop/deactivate');
    await expectUnknown('/hooks/shop/b');
    expect(calls).toEqual([]);
  });

  test('a flow that is turned off while a body arrives does not get it', async () => {
    const { server, url, http, calls } = await testDoor();
    const { outgoing, reply } = startPost(url);
    outgoing.write('a');
    await once(http, 'request');
    await server.call('POST', '/api/flows/shop/deactivate');
    outgoing.end('b');
    expect((await reply).status).toBe(404);
    expect(calls).toEqual([]);
  });

  test('another method gets 405 and the ones that are allowed', async () => {
    const { post } = await testDoor({ auth: 'none', methods: ['PUT', 'GET'] });
    expect(await post()).toMatchObject({ status: 405, headers: { allow: 'PUT, GET' } });
    expect((await post({ method: 'GET' })).status).toBe(202);
  });
});

describe('the starting record', () => {
  test('has the body, headers, query and method, and no credential', async () => {
    const { post, calls } = await testDoor();
    const secretHeaders = [
      ...['authorization', 'proxy-authorization', 'cookie', 'x-millrace-secret'],
      ...['x-hub-signature', 'x-hub-signature-256', 'stripe-signature', 'x-slack-signature'],
      'webhook-signature',
    ];
    const headers = {
      ...Object.fromEntries(secretHeaders.map((name) => [name, 'hush'])),
      ...JSON_TYPE,
      'X-Shop': 'north',
      'x-original-uri': '/hooks/shop?secret=hush',
    };
    await post({ headers, body: '{"a":1}' }, '/hooks/shop?n=1&n=2+3&secret=hush&__proto__=x');
    const record = calls[0]?.record ?? '';
    expect(record).not.toContain('hush');
    expect(record).toContain('"query":{"n":["1","2 3"],"__proto__":"x"}');
    expect(JSON.parse(record)).toMatchObject({
      body: { a: 1 },
      headers: { 'x-shop': 'north' },
      method: 'POST',
    });
  });
});

describe('event ids', () => {
  test('come from Idempotency-Key by default', async () => {
    const { post, calls } = await testDoor();
    await post({ headers: { 'Idempotency-Key': 'k1' } });
    await post({ headers: { 'Idempotency-Key': '' } });
    await post();
    expect(calls.map((call) => call.eventId)).toEqual(['k1', undefined, undefined]);
  });

  test('compare by text, with every digit, and are hashed if long', async () => {
    const { post, calls } = await testDoor({ auth: 'none', eventId: 'body.id' });
    const long = (end: string) => `"${'x'.repeat(5000)}${end}"`;
    for (const id of ['7', '"7"', '12345678901234567891', 'null', long('a'), long('b')]) {
      await post({ headers: JSON_TYPE, body: `{"id":${id}}` });
    }
    const ids = calls.map((call) => call.eventId);
    expect(ids.slice(0, 4)).toEqual(['7', '7', '12345678901234567891', undefined]);
    expect(ids[4]).toMatch(/^sha256:[0-9a-f]{64}$/);
    expect(ids[5]).not.toBe(ids[4]);
  });
});

describe('answers', () => {
  test('are JSON with the run id, unless the flow chose a type', async () => {
    const { post, intake } = await testDoor();
    intake.accept = async () => ({ runId: 'r', status: 201, body: '"é"' });
    expect(await post()).toMatchObject({
      status: 201,
      headers: { 'x-millrace-run': 'r', 'content-length': '4' },
      body: 'é',
    });
  });

  test("cannot run a script on the server's origin, or set what holds for all of it", async () => {
    const { post, intake } = await testDoor();
    const chosen = {
      'content-type': 'text/html',
      'content-security-policy': 'sandbox allow-scripts allow-same-origin',
      'x-millrace-run': 'forged',
      'set-cookie': 'a=b',
      'clear-site-data': '"cookies"',
    };
    intake.accept = async () => ({ runId: 'r', status: 200, headers: chosen, body: '<p>' });
    const { headers, text } = await post();
    expect(text).toBe('<p>');
    expect(headers).toMatchObject({
      'content-type': 'text/html',
      'content-security-policy': 'sandbox',
      'x-content-type-options': 'nosniff',
      'x-millrace-run': 'r',
    });
    expect(headers).not.toHaveProperty('set-cookie');
    expect(headers).not.toHaveProperty('clear-site-data');
  });

  test.each([
    ['POST', 204, undefined],
    ['POST', 304, undefined],
    ['HEAD', 200, '2'],
  ])('to %s with %i have no body', async (method, status, length) => {
    const { post, intake } = await testDoor({ auth: 'none', methods: [method] });
    intake.accept = async () => ({ runId: 'r', status, body: '{}' });
    const reply = await post({ method });
    expect(reply).toMatchObject({ status, text: '', headers: { 'x-millrace-run': 'r' } });
    expect(reply.headers['content-length']).toBe(length);
  });

  test('that HTTP cannot carry become 500 with the run id', async () => {
    const { post, intake } = await testDoor();
    intake.accept = async () => ({ runId: 'r', status: 200, headers: { a: 'b\r\nc' }, body: '' });
    expect(await post()).toMatchObject({ status: 500, body: { runId: 'r' } });
  });

  test('a full queue is 429, and a failure is 503 with its cause only in the log', async () => {
    const { post, intake, logged } = await testDoor();
    intake.accept = async () => 'full';
    expect(await post()).toMatchObject({ status: 429, headers: { 'retry-after': '5' } });
    expect(logged).toEqual([]);

    intake.accept = () => Promise.reject(new Error('disk on fire'));
    const reply = await post();
    expect(reply.status).toBe(503);
    expect(reply.text).not.toContain('fire');
    expect(logged).toEqual([expect.stringContaining('disk on fire')]);
  });
});

describe('pages in a browser', () => {
  const foreign = { origin: 'https://other.example' };

  test("may not call a webhook with no auth, unless they are the server's own", async () => {
    const { post, origin, calls } = await testDoor({ auth: 'none', methods: ['GET', 'POST'] });
    const rebound = { host: 'other.example' };
    for (const refused of [
      { headers: foreign },
      { headers: { origin: 'null' } },
      { headers: { ...rebound, origin: 'http://other.example' } },
      { method: 'GET', headers: { 'sec-fetch-site': 'cross-site' } },
      { method: 'GET', headers: rebound },
    ]) {
      expect((await post(refused)).status).toBe(403);
    }
    expect(calls).toEqual([]);
    expect((await post({ headers: { origin } })).status).toBe(202);
    expect((await post({ headers: { host: 'tunnel.example' } })).status).toBe(202);
  });

  test('may call it, and read the reply, from a listed origin', async () => {
    const { post, calls } = await testDoor({ auth: 'none', origins: [foreign.origin] });
    const allowed = { 'access-control-allow-origin': foreign.origin };
    const asking = { ...foreign, 'access-control-request-headers': 'content-type' };
    expect(await post({ method: 'OPTIONS', headers: asking })).toMatchObject({
      status: 204,
      headers: { ...allowed, 'access-control-allow-headers': 'content-type' },
    });
    expect(await post({ headers: foreign })).toMatchObject({ status: 202, headers: allowed });
    expect((await post({ headers: { origin: 'https://third.example' } })).status).toBe(403);
    expect(calls).toHaveLength(1);
  });
});
