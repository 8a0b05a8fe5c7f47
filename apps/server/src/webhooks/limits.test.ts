import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { MEGABYTE, readLimits } from './limits.ts';
import { hookedFlow, JSON_TYPE, startPost, testDoor } from './test-door.ts';

describe('the size of a body', () => {
  test('may be 10 MB, and a larger Content-Length is refused before any of it comes', async () => {
    const { post, url } = await testDoor();
    expect((await post({ body: Buffer.alloc(10 * MEGABYTE) })).status).toBe(202);

    const { outgoing, reply } = startPost(url, {
      headers: { 'content-length': 10 * MEGABYTE + 1 },
    });
    outgoing.flushHeaders();
    expect(await reply).toMatchObject({
      status: 413,
      body: { error: expect.stringMatching(/10 MB.*bodyMegabytes/) },
    });
  });

  test('is checked while it streams', async () => {
    const { url, calls } = await testDoor({ auth: 'none', bodyMegabytes: 1 });
    const { outgoing, reply } = startPost(url);
    outgoing.write(Buffer.alloc(MEGABYTE + 1));
    expect((await reply).status).toBe(413);
    expect(calls).toEqual([]);
  });

  function rawPost(url: string, bytes: number) {
    const socket = connect(Number(new URL(url).port), '127.0.0.1');
    socket.write(`POST /hooks/shop HTTP/1.1\r\nHost: a\r\nContent-Length: ${bytes}\r\n\r\n`);
    return socket;
  }

  test('a caller that sends it all before it reads still gets the 413', async () => {
    const { url } = await testDoor();
    const socket = rawPost(url, 40 * MEGABYTE);
    const failure = await new Promise((done) => socket.write(Buffer.alloc(40 * MEGABYTE), done));
    expect(failure).toBeFalsy();
    expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*"too-large"}$/s);
  });

  test('a refused caller that never finishes is cut off', async () => {
    const { url, clock } = await testDoor();
    const socket = rawPost(url, 40 * MEGABYTE);
    expect(String(await once(socket, 'data'))).toContain('413');
    await clock.advance(30_000);
    await once(socket, 'close');
  });
});

describe('compressed bodies', () => {
  test.each([
    ['gzip', gzipSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['br', brotliCompressSync],
  ])('%s is read, within the limit', async (encoding, compress) => {
    const { post, lastRecord } = await testDoor({ auth: 'none', bodyMegabytes: 1 });
    const headers = { ...JSON_TYPE, 'content-encoding': encoding };
    const body = compress('{"a":1}');
    expect((await post({ headers, body })).status).toBe(202);
    expect(lastRecord().body).toEqual({ a: 1 });
    expect((await post({ headers, body: compress(Buffer.alloc(MEGABYTE + 1)) })).status).toBe(413);
    expect((await post({ headers, body: body.subarray(0, -3) })).body.error).toContain(encoding);
  });

  test('another encoding gets 415', async () => {
    const { post } = await testDoor();
    expect((await post({ headers: { 'content-encoding': 'zstd' }, body: 'x' })).status).toBe(415);
  });
});

describe('the bytes of all calls together', () => {
  const environment = { MILLRACE_WEBHOOK_BUFFER_MEGABYTES: '4' };
  const large = { body: Buffer.alloc(3 * MEGABYTE) };

  test('are bounded until the answers come, with room kept for small calls', async () => {
    const { post, intake, calls } = await testDoor(undefined, { environment });
    const { accept } = intake;
    let answer = () => {};
    intake.accept = (call) => new Promise((resolve) => (answer = () => resolve(accept(call))));
    const waiting = post(large);
    await vi.waitFor(() => expect(calls).toHaveLength(1), { timeout: 20_000 });
    intake.accept = accept;

    expect(await post(large)).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
    expect((await post({ body: 'small' })).status).toBe(202);
    answer();
    await waiting;
    expect((await post(large)).status).toBe(202);
    expect(await post({ body: Buffer.alloc(4 * MEGABYTE) })).toMatchObject({
      status: 413,
      body: { error: expect.stringContaining('MILLRACE_WEBHOOK_BUFFER_MEGABYTES') },
    });
  });

  test('are freed when a caller hangs up, which starts and logs nothing', async () => {
    const { post, url, http, calls, logged } = await testDoor(undefined, { environment });
    const { outgoing, reply } = startPost(url);
    outgoing.write(Buffer.alloc(2 * MEGABYTE), () => outgoing.destroy());
    const closed = new Promise((done) =>
      http.on('request', (request) => request.on('close', done)),
    );
    await expect(reply).rejects.toThrow('socket hang up');
    await closed;
    expect((await post(large)).status).toBe(202);
    expect(calls).toHaveLength(1);
    expect(logged).toEqual([]);
  });

  test('need a setting that is a number', () => {
    const read = () => readLimits({ MILLRACE_WEBHOOK_BUFFER_MEGABYTES: '1GB' });
    expect(read).toThrow('MILLRACE_WEBHOOK_BUFFER_MEGABYTES must be a number above 0, not "1GB".');
  });
});

test('a rate limit counts only callers that proved themselves, across versions', async () => {
  const trigger = { rateLimit: { count: 2, seconds: 60 } };
  const { server, post, clock, useSecret } = await testDoor(trigger);
  await useSecret('the-secret-of-this-test');
  const send = () => post({ headers: { 'x-millrace-secret': 'the-secret-of-this-test' } });
  for (let count = 0; count < 5; count++) expect((await post()).status).toBe(401);
  expect([(await send()).status, (await send()).status]).toEqual([202, 202]);

  await server.publish('shop', hookedFlow({ order: trigger }, { name: 'Changed' }));
  expect(await send()).toMatchObject({ status: 429, headers: { 'retry-after': '30' } });
  await clock.advance(30_000);
  expect([(await send()).status, (await send()).status]).toEqual([202, 429]);
});
