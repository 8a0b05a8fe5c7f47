import { z } from 'zod';
import { isIncremental } from '../check-syncs.ts';
import type { FlowDocument } from '../document.ts';
import type { FlowNode } from '../graph.ts';
import type { Problem } from '../problem.ts';
import { fieldPath, formula, named } from '../settings.ts';
import { startShape } from './start.ts';

const ORIGIN = /^(?:\*|https?:\/\/[^\sA-Z/?#*]+)$/;
const PATH_IN_CALL = /^(?:body$|body\..|query\..|headers\.[^A-Z]+$)/;

export const webhookTrigger = z.strictObject({
  type: z.literal('webhook').meta({ title: 'Webhook' }),
  auth: z
    .enum(['secret', 'github', 'stripe', 'slack', 'standard', 'none'])
    .default('secret')
    .describe('How a caller proves itself.')
    .meta({
      title: 'Authentication',
      labels: {
        secret: 'A secret',
        github: 'GitHub signature',
        stripe: 'Stripe signature',
        slack: 'Slack signature',
        standard: 'Standard Webhooks signature',
        none: 'None: anyone may call it',
      },
    }),
  methods: z
    .array(z.enum(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE']))
    .min(1)
    .default(['POST'])
    .describe('The HTTP methods that it takes.'),
  origins: z
    .array(z.string().regex(ORIGIN, 'Expected "*" or an origin such as "https://example.com".'))
    .default([])
    .describe('The sites whose pages may call it from a browser, or "*" for all.')
    .meta({ advanced: true, item: 'origin' }),
  eventId: fieldPath()
    .optional()
    .describe("Where a call has its event's id, such as `body.id`. A repeated id runs once.")
    .meta({ advanced: true }),
  inputs: named(formula()).prefault({}).describe("The flow's inputs, by formulas on the call."),
  replySeconds: z
    .number()
    .positive()
    .max(300)
    .default(30)
    .describe('How long a caller waits for `respond` before it gets 202.')
    .meta({ advanced: true }),
  bodyMegabytes: z
    .number()
    .positive()
    .max(64)
    .default(10)
    .describe('The largest body, before and after decompression. A larger one gets 413.')
    .meta({ advanced: true }),
  rateLimit: z
    .strictObject({
      count: z.int().positive().describe('Calls that it takes in `seconds`.'),
      seconds: z.number().positive().max(86_400).default(1).describe('The time for `count` calls.'),
    })
    .optional()
    .describe('Calls over this rate get 429.')
    .meta({ advanced: true }),
  queueLimit: z
    .int()
    .positive()
    .default(10_000)
    .describe('Runs that may be waiting before calls get 429.')
    .meta({ advanced: true }),
  batch: z
    .strictObject({
      count: z.int().positive().max(100_000).default(1000).describe('Events that fill a run.'),
      seconds: z.number().positive().max(86_400).default(5).describe('The longest that one waits.'),
    })
    .optional()
    .describe('Gathers calls into one run, with a starting record for each.')
    .meta({ advanced: true }),
  ...startShape,
});

export type WebhookTrigger = z.output<typeof webhookTrigger>;

export function checkWebhooks(
  { document, nodes }: { document: FlowDocument; nodes: readonly FlowNode[] },
  problems: Problem[],
): void {
  const responder = nodes.find(({ role, traits }) => role === 'run' && traits.responds);
  const innerSync = nodes.find((node) => isIncremental(node) && node.inputs.length > 0);
  for (const [name, trigger] of document.triggers) {
    if (trigger.type !== 'webhook') continue;
    const complain = (setting: string, message: string) =>
      problems.push({ setting: `triggers.${name}.${setting}`, message });

    if (trigger.batch && responder) {
      complain(
        'batch',
        `Calls in a batch get 202 before the run starts, so "${responder.id}" has no one to answer. Remove one of the two.`,
      );
    }
    if (trigger.batch && trigger.inputs.size > 0) {
      complain(
        'batch',
        'A batch is one run for many calls, so no call can give its "inputs". Remove one of the two.',
      );
    }
    if (trigger.batch && innerSync) {
      complain(
        'batch',
        `"${innerSync.id}" would deliver its changes again for each call of a batch. Remove "batch", or that block's "from".`,
      );
    }
    if (trigger.eventId && !PATH_IN_CALL.test(trigger.eventId.path)) {
      complain(
        'eventId',
        'Expected a path such as "body.id", "query.id" or "headers.x-event-id", with a header\'s name in lower case.',
      );
    }
  }
}
