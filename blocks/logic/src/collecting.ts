import { isFields, type Value, withField, z } from '@millrace/kit';

/** The settings by which `loop` and `repeat` bring results out of their body. */
export const collectingSettings = {
  collect: z
    .string()
    .optional()
    .describe('A block of the body, or `block.port`, whose records `out` adds as a list.'),
  as: z
    .string()
    .min(1)
    .default('results')
    .describe('The field that holds the collected list.')
    .meta({ title: 'Collect into' }),
};

/** A record that is not an object has no fields to add to, so it moves into `value`. */
export function addCollected(field: string) {
  return (record: Value, collected: Value[] | undefined): Value => {
    if (!collected) return record;
    return withField(isFields(record) ? record : { value: record }, field, collected);
  };
}
