import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  request,
  type Server,
} from 'node:http';
import { text } from 'node:stream/consumers';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { FakeClock } from '../test-clock.ts';
import { type TestSettings, testServer } from '../test-server.ts';
import { createWebhooks } from './index.ts';
import type { Intake, WebhookCall } from './intake.ts';

export const JSON_TYPE = { 'content-type': 'application/json' };

export interface Post {
  method?: string;
  headers?: OutgoingHttpHeaders;
  body?: string | Buffer;
}

/** A flow with these webhooks, which passes its starting record on. */
export function hookedFlow(triggers: Record<string, object>, more: object = {}) {
  const typed = Object.entries(triggers).map(([name, set]) => [name, { type: 'webhook', ...set }]);
  const blocks = { kept: { type: 'map', with: { fields: { body: 'body' } } } };
  return { triggers: Object.fromEntries(typed), blocks, ...more };
}

export function originOf(server: Server): string {
  const address = server.address();
  return `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}`;
}

/** Leaves the body open. Unlike `fetch`, it sends any header as given. */
export function startPost(url: string, { method = 'POST', headers }: Post = {}) {
  const outgoing = request(url, { method, headers, agent: false });
  const reply = new Promise<IncomingMessage>((resolve, reject) => {
    outgoing.on('response', resolve).on('error', reject);
  }).then(async (response) => {
    const body = await text(response);
    const isJson = body !== '' && response.headers['content-type'] === 'application/json';
    const { statusCode: status, headers } = response;
    return { status, headers, text: body, body: isJson ? JSON.parse(body) : undefined };
  });
  return { outgoing, reply };
}

export function post(url: string, options: Post = {}) {
  const { outgoing, reply } = startPost(url, options);
  outgoing.end(options.body);
  return reply;
}

/**
 * The flow `shop`, with the webhook `order`, behind a handler whose intake is a fake. The handler
 * has a port of its own, and shares the flows and the store of a real server.
 */
export async function testDoor(trigger: object = { auth: 'none' }, settings: TestSettings = {}) {
  const clock = new FakeClock('2026-03-01T12:00:00Z');
  const server = await testServer({ clock, ...settings });
  const calls: WebhookCall[] = [];
  const logged: string[] = [];
  const intake: Pick<Intake, 'accept'> = {
    accept: async () => ({ runId: 'run-1', status: 202, body: '{}' }),
  };
  const log = pino({}, { write: (line) => logged.push(line) });
  const webhooks = createWebhooks(
    { ...server.services, log },
    {
      accept(call) {
        calls.push(call);
        return intake.accept(call);
      },
    },
  );
  const http = createServer(webhooks.handle);
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(async () => {
    http.close().closeAllConnections();
    await webhooks.stop?.();
  });
  await server.publish('shop', hookedFlow({ order: trigger }));

  const origin = originOf(http);
  return {
    ...{ server, clock, calls, logged, intake, origin, http },
    url: `${origin}/hooks/shop`,
    post: (options?: Post, path = '/hooks/shop') => post(origin + path, options),
    lastRecord: () => JSON.parse(calls.at(-1)?.record ?? 'null'),
    async useSecret(secret: string) {
      const path = '/api/flows/shop/webhooks/order/secret';
      const { status, text } = await server.call('PUT', path, { secret });
      if (status !== 204) throw new Error(text);
    },
  };
}
