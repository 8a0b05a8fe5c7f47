import { z } from 'zod';
import { formula, named } from '../settings.ts';
import { startShape } from './start.ts';

export const webhookTrigger = z.strictObject({
  type: z.literal('webhook'),
  auth: z
    .enum(['secret', 'github', 'stripe', 'slack', 'standard', 'none'])
    .default('secret')
    .describe('How a caller proves itself.'),
  inputs: named(formula()).prefault({}).describe("The flow's inputs, by formulas on the call."),
  replySeconds: z
    .number()
    .positive()
    .max(300)
    .default(30)
    .describe('How long a caller waits for `respond` before it gets 202.'),
  queueLimit: z
    .int()
    .positive()
    .default(10_000)
    .describe('Runs that may be waiting before calls get 429.'),
  batch: z
    .strictObject({
      count: z.int().positive().max(100_000).default(1000).describe('Events that fill a run.'),
      seconds: z.number().positive().max(86_400).default(5).describe('The longest that one waits.'),
    })
    .optional()
    .describe('Gathers calls into one run, with a starting record for each.'),
  ...startShape,
});

export type WebhookTrigger = z.output<typeof webhookTrigger>;
