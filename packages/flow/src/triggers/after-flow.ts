import { z } from 'zod';
import { formula, named } from '../settings.ts';
import { startShape } from './start.ts';

export const flowTrigger = z.strictObject({
  type: z.literal('flow').meta({ title: 'After another flow' }),
  flow: z.string().min(1).describe('The id of the other flow.').meta({ editor: 'flow' }),
  on: z
    .enum(['success', 'failure'])
    .default('success')
    .describe('How its run must end.')
    .meta({ title: 'Starts on' }),
  inputs: named(formula()).prefault({}).describe("This flow's inputs, by formulas on that run."),
  queueLimit: z
    .int()
    .positive()
    .default(10_000)
    .describe('Runs that may be waiting. Any more fail at once, and can be retried.')
    .meta({ advanced: true }),
  ...startShape,
});

export type FlowTrigger = z.output<typeof flowTrigger>;
