import { once } from 'node:events';
import { request } from 'node:http';
import { pipeline, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { freeOrigin } from '@millrace/testing/programs';
import { expect, test, vi } from 'vitest';
import { flowText, folderWith, HEAP_MEGABYTES, startCapped } from './capped.ts';
import { endless, gzipBomb, MEGABYTE, nestedJson } from './large-inputs.ts';

const OPENING = '{"text":"';
const CLOSING = '"}';
const FRAME = OPENING.length + CLOSING.length;

const bodyOf = (bytes: number) => [OPENING + 'x'.repeat(bytes - FRAME) + CLOSING];
const wholeOf = (bytes: number) => ({ status: 200, reply: `{"length":${bytes - FRAME}}` });
const refusal = (status: number, setting: string) => ({
  status,
  reply: expect.stringContaining(setting),
});

function measuringFlow(trigger = {}, limits = {}): string {
  return flowText({
    limits,
    triggers: { call: { type: 'webhook', auth: 'none', ...trigger } },
    blocks: {
      measured: { type: 'map', with: { fields: { length: '$length(body.text)' } } },
      answer: { type: 'respond', from: 'measured' },
    },
  });
}

async function startServer(): Promise<string> {
  const folder = folderWith({
    'usual.flow.json': measuringFlow(),
    'raised.flow.json': measuringFlow({ bodyMegabytes: 11 }, { nesting: 300 }),
  });
  const origin = await freeOrigin();
  const memory = ['--worker-memory', `${HEAP_MEGABYTES}`];
  void startCapped(folder, ['serve', '--port', new URL(origin).port, '--flows', '.', ...memory]);
  await vi.waitUntil(async () => (await fetch(`${origin}/healthz`).catch(() => undefined))?.ok, {
    timeout: 50_000,
  });
  return origin;
}

/** It states no length, and takes the reply even while it is still sending. */
async function post(url: string, body: Iterable<string | Buffer>, headers = {}) {
  const call = request(url, {
    method: 'POST',
    agent: false,
    headers: { 'content-type': 'application/json', ...headers },
  });
  pipeline(Readable.from(body), call, () => {});
  const [response] = await once(call, 'response');
  const reply = await text(response);
  call.destroy();
  return { status: response.statusCode, reply };
}

test('a server refuses bodies past its limits, and goes on to take those within them', async () => {
  const origin = await startServer();
  const [usual, raised] = [`${origin}/hooks/usual`, `${origin}/hooks/raised`];
  const tooLarge = refusal(413, 'bodyMegabytes');
  const tooDeep = refusal(400, 'limits.nesting');
  const limit = 10 * MEGABYTE;

  expect(await post(usual, bodyOf(limit + 1))).toEqual(tooLarge);
  expect(await post(usual, endless(OPENING))).toEqual(tooLarge);
  expect(await post(usual, [gzipBomb(OPENING)], { 'content-encoding': 'gzip' })).toEqual(tooLarge);
  expect(await post(usual, [nestedJson(201)])).toEqual(tooDeep);
  expect(await post(usual, [nestedJson(1_500_000)])).toEqual(tooDeep);

  expect(await post(usual, bodyOf(limit))).toEqual(wholeOf(limit));
  expect(await post(raised, bodyOf(limit + 1))).toEqual(wholeOf(limit + 1));
  expect(await post(usual, [nestedJson(199)])).toMatchObject({ status: 200 });
  expect(await post(raised, [nestedJson(201)])).toMatchObject({ status: 200 });
});
