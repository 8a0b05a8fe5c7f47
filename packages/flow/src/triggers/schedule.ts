import { z } from 'zod';
import { literal, named } from '../settings.ts';
import { startShape } from './start.ts';

/** When a schedule falls due. `timingProblems` checks what the types cannot. */
export const timingShape = {
  cron: z.string().optional().describe('Five Unix fields, or six or seven Quartz fields.'),
  every: z.string().optional().describe('Or: an interval, such as "30s", "15m", "6h" or "1d".'),
  timezone: z.string().default('UTC').describe('The zone of `cron`, such as Europe/Paris.'),
};

export type Timing = z.output<z.ZodObject<typeof timingShape>>;

export const scheduleTrigger = z.strictObject({
  type: z.literal('schedule').meta({ title: 'Schedule' }),
  ...timingShape,
  inputs: named(literal()).prefault({}).describe("Values for the flow's inputs."),
  catchUp: z
    .boolean()
    .default(true)
    .describe('Makes up for the times that a server missed, with one run.')
    .meta({ advanced: true }),
  ...startShape,
});

export type ScheduleTrigger = z.output<typeof scheduleTrigger>;
