import { z } from 'zod';
import { literal, named } from '../settings.ts';
import { startShape } from './start.ts';

export const scheduleTrigger = z.strictObject({
  type: z.literal('schedule'),
  cron: z.string().optional().describe('Five Unix fields, or six or seven Quartz fields.'),
  timezone: z.string().default('UTC').describe('The zone of `cron`, such as Europe/Paris.'),
  inputs: named(literal()).prefault({}).describe("Values for the flow's inputs."),
  ...startShape,
});

export type ScheduleTrigger = z.output<typeof scheduleTrigger>;
