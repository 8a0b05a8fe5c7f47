import { asList, defineBlock, fieldsFrom, send, type Value, z } from '@millrace/kit';

export const batch = defineBlock({
  type: 'batch',
  kind: 'transform',
  title: 'Batch',
  family: 'Shaping',
  icon: 'layers',
  description:
    'Gathers records into lists, for an API that takes many in one call. The last list may be short: it goes when the stage ends, or the loop that the block is in.',
  settings: z.strictObject({
    size: z.int().positive().describe('Records in each list.'),
    as: z
      .string()
      .min(1)
      .optional()
      .describe('Puts the list in this field of an object. Without it, the record is the list.')
      .meta({ title: 'Field for the list' }),
  }),
  example: { size: 100, as: 'inputs' },
  traits: () => ({ combines: true }),
  summary: ({ size }) => `Lists of ${size}`,
  start({ size, as }) {
    let held: Value[] = [];
    function take(): Value {
      const list = held;
      held = [];
      return as === undefined ? list : fieldsFrom([[as, list]]);
    }
    return {
      each: (record) => (held.push(record) < size ? undefined : send(take())),
      flush: () => (held.length > 0 ? [take()] : []),
      snapshot: () => [...held],
      restore(state) {
        held = [...asList(state)];
      },
    };
  },
});
