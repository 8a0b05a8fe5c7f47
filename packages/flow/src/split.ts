import { z } from 'zod';
import { incrementalShape } from './incremental.ts';
import { fieldPath, valueTemplate } from './settings.ts';

const parts = z
  .int()
  .min(2)
  .max(1000)
  .default(16)
  .describe('The most parts to cut it into. Give each worker four or more.');

/** The `split` setting of a source whose records can be asked for by ranges of a field. */
export function rangeSplitSetting(description: string) {
  return z
    .strictObject({
      field: fieldPath()
        .describe('A time, or a number that never changes, such as an id.')
        .meta({ title: 'Field to split by', reads: 'output' }),
      from: valueTemplate()
        .optional()
        .describe('About its lowest value. Records below it are read too, by the first part.')
        .meta({ title: 'Lowest value', placeholder: '2020-01-01T00:00:00Z' }),
      to: valueTemplate()
        .optional()
        .describe('About its highest value. Records above it are read too, by the last part.')
        .meta({ title: 'Highest value', placeholder: 'For a time: now' }),
      parts,
      type: incrementalShape.type.meta({ advanced: true }),
    })
    .optional()
    .describe(description)
    .meta({ title: 'Split into parts', advanced: true });
}

/** The `split` setting of a source that shares out its own items, such as files. */
export function itemSplitSetting(description: string) {
  return z
    .strictObject({ parts })
    .optional()
    .describe(description)
    .meta({ title: 'Split into parts', advanced: true });
}

/**
 * The engine cuts the ranges, and gives each read its bounds as `$part`. They are applied by the
 * user's `formulas`, or by the `block` itself, which may give more records than it is asked for.
 */
export type RangeSplit = { by: 'range'; appliedBy: 'formulas' | 'block' } & NonNullable<
  z.output<ReturnType<typeof rangeSplitSetting>>
>;

/** With `items`, the source makes the parts, and hands them to `ReadOptions.readParts`. */
export type Split = RangeSplit | { by: 'items' };

export const NEEDS_TIME_POINTER =
  'A split source can only follow a time. Its parts are read at different moments, so a pointer of another kind could pass over a record that changed in between.';
