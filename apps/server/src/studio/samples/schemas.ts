import { isFields, setting, z } from '@millrace/kit';
import { choiceSchema } from '../../flows/choice.ts';

const value = setting.literal();
const fields = z.record(z.string(), value);
const names = z.array(z.string());

export const requestSchema = choiceSchema.extend({
  block: z.string().describe('The id of the block.'),
  inputs: value.refine(isFields, 'Expected an object.').prefault({}),
  records: z.int().min(1).max(200).default(20).describe('The most that the block is given.'),
  fresh: z.boolean().default(false).describe('Reads the sources again.'),
});

export const samplesSchema = z.object({
  in: z.array(
    z.object({
      record: value,
      variables: fields.describe('`from`, `after`, `input`, `vars`, `index` and `run`.'),
    }),
  ),
  out: z.record(z.string(), z.array(value)).describe('By port.'),
  failures: z
    .array(z.object({ record: value.optional(), cause: z.string() }))
    .describe("The block's own."),
  blockedBy: z
    .object({ block: z.string(), message: z.string() })
    .optional()
    .describe('A mistake in this block or an earlier one, or the failure of an earlier one.'),
  isSkipped: z.boolean().describe('It writes or changes something, so it was not run.'),
  isPinned: z.boolean(),
  notes: z.array(z.string()),
  names: z
    .object({ from: names, after: names, input: names, vars: names })
    .describe('The members that its formulas may read of each variable.'),
});

export type Samples = z.output<typeof samplesSchema>;

/** What only a run can tell. */
export const takenSchema = samplesSchema.pick({
  in: true,
  out: true,
  failures: true,
  blockedBy: true,
  notes: true,
});

export type Taken = z.output<typeof takenSchema>;

/** A block of a sub-flow is not on the canvas, so its call takes the blame. */
export function blockageAt(id: string, message: string): NonNullable<Samples['blockedBy']> {
  const [block = id] = id.split('/');
  return { block, message: block === id ? message : `In "${id}": ${message}` };
}
