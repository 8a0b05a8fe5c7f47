import { expect, test } from 'vitest';
import { flowSchema } from '../document.ts';
import type { Problem } from '../problem.ts';
import { checkWebhooks, webhookTrigger } from './webhook.ts';

function mistakesIn(trigger: object): (string | undefined)[] {
  const triggers = { order: { type: 'webhook', ...trigger } };
  const problems: Problem[] = [];
  const document = flowSchema.parse({ version: 1, triggers, blocks: {} });
  checkWebhooks({ document, nodes: [] }, problems);
  return problems.map(({ setting }) => setting);
}

test('by default a webhook needs a secret, and takes 10 MB by POST', () => {
  expect(webhookTrigger.parse({ type: 'webhook' })).toMatchObject({
    auth: 'secret',
    methods: ['POST'],
    origins: [],
    bodyMegabytes: 10,
  });
});

test('a batch cannot take inputs from a call', () => {
  expect(mistakesIn({ batch: {} })).toEqual([]);
  expect(mistakesIn({ batch: {}, inputs: { day: 'body.day' } })).toEqual(['triggers.order.batch']);
});

test('an event id that no call could have is a mistake', () => {
  for (const eventId of ['id', 'headers.X-Id', 'body.']) {
    expect(mistakesIn({ eventId })).toEqual(['triggers.order.eventId']);
  }
  for (const eventId of ['body.Id', 'body.0.id', 'headers.x-id', 'query.id']) {
    expect(mistakesIn({ eventId })).toEqual([]);
  }
});

test.each([
  ['*', true],
  ['http://localhost:5173', true],
  ['https://example.com/', false],
  ['example.com', false],
  ['https://*.example.com', false],
])('the origin %s is one that a browser could send: %s', (origin, isRight) => {
  expect(webhookTrigger.safeParse({ type: 'webhook', origins: [origin] }).success).toBe(isRight);
});
