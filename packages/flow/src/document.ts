import { DEFAULT_LIMITS, MOST_NESTING } from '@millrace/values';
import { z } from 'zod';
import { inputSchema } from './inputs.ts';
import { noticesSchema } from './notices.ts';
import { formula, named } from './settings.ts';
import { triggerSchema } from './triggers/index.ts';

export const IDENTIFIER = /^[A-Za-z_][A-Za-z0-9_]*$/;

const wires = z.union([z.string(), z.array(z.string())]);

/** A block apart from its settings, which its own schema checks. */
export const blockSchema = z.strictObject({
  type: z.string().describe('The kind of block, such as "http.list".'),
  from: z
    .union([wires, z.record(z.string(), wires)], {
      error: 'Expected "block", "block.port", a list of those, or { "port": "block" }.',
    })
    .optional()
    .describe('Where its records come from. Without it, the block gets the starting record.'),
  after: wires.optional().describe("Blocks whose stages must commit before this block's starts."),
  when: formula().optional().describe("The block's stage is skipped unless this holds."),
  with: z.unknown().optional().describe('Its settings.'),
  onError: z
    .enum(['stop', 'warn', 'route'])
    .default('stop')
    .describe('For a record that fails: fail the stage, keep a reject, or use the "error" port.'),
  was: z
    .string()
    .regex(IDENTIFIER, 'Expected the id that the block first had.')
    .optional()
    .describe('For a renamed block: its first id, under which its pointers and state are kept.'),
  label: z.string().optional().describe('A name to show in place of the id.'),
  note: z.string().optional().describe('A note for whoever reads the flow.'),
  disabled: z.boolean().default(false).describe('Leaves the block out of runs.'),
});

export type BlockDocument = z.output<typeof blockSchema>;

const limit = (name: keyof typeof DEFAULT_LIMITS, description: string) =>
  z.number().positive().default(DEFAULT_LIMITS[name]).describe(description);

const noteSchema = z.strictObject({
  text: z.string().describe('What it says.'),
  width: z.number().positive().optional().describe('In pixels.'),
  height: z.number().positive().optional().describe('In pixels.'),
});

/** The longest delay that a timer can hold: about 24 days. */
export const LONGEST_SECONDS = 2_147_483;

/** A flow apart from its blocks, so that a mistake in one part does not hide the others. */
export const flowSchema = z.strictObject({
  $schema: z.string().optional().describe('Points an editor at `flow.schema.json`.'),
  version: z.literal(1).describe('The version of the flow format.'),
  name: z.string().optional().describe('A name to show in place of the id.'),
  description: z.string().optional().describe('What the flow is for.'),
  inputs: named(inputSchema).prefault({}).describe('Values that a run is given, read as $input.'),
  triggers: named(triggerSchema)
    .prefault({})
    .describe('What starts it on a server, by name. `millrace run` ignores them.'),
  notices: noticesSchema.optional().describe('Whom a server tells when a run fails.'),
  concurrency: z
    .int()
    .positive()
    .max(256)
    .optional()
    .describe('Runs at once on a server: 1 if it keeps pointers or writes files, else 16.'),
  timeout: z
    .number()
    .positive()
    .max(LONGEST_SECONDS)
    .optional()
    .describe('Seconds after which a run fails.'),
  limits: z
    .strictObject({
      blocks: limit('blocks', 'Blocks in the flow, its sub-flows included.'),
      recordMegabytes: limit('recordMegabytes', 'One record or API page, after decompression.'),
      nesting: limit(
        'nesting',
        `Lists and objects inside one another, up to ${MOST_NESTING}.`,
      ).overwrite((levels) => Math.min(levels, MOST_NESTING)),
      formulaSeconds: limit('formulaSeconds', 'One evaluation of one formula.'),
    })
    .prefault({}),
  defaults: named(named(z.unknown()))
    .optional()
    .describe('By block type: settings that each such block has unless it states its own.'),
  blocks: named(z.unknown()).describe('The blocks, by id.'),
  notes: named(noteSchema).optional().describe('Notes on the canvas, by name.'),
  layout: z
    .record(z.string(), z.tuple([z.number(), z.number()]))
    .optional()
    .describe('Where each block, `trigger:NAME` and `note:NAME` sits on the canvas.'),
});

export type FlowDocument = z.output<typeof flowSchema>;
