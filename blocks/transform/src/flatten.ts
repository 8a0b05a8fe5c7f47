import { defineBlock, Flattener, requireFields, send, z } from '@millrace/kit';

export const flattenBlock = defineBlock({
  type: 'flatten',
  kind: 'transform',
  title: 'Flatten',
  family: 'Shaping',
  icon: 'list-tree',
  description: 'Turns nested fields into top-level ones, such as `address.city` and `tags.0`.',
  settings: z.strictObject({
    separator: z.string().min(1).default('.').describe('What joins the parts of a name.'),
    lists: z
      .enum(['spread', 'keep'])
      .default('spread')
      .describe('Whether each item of a list gets a field, or the list stays whole.'),
  }),
  example: { separator: '_', lists: 'keep' },
  stateless: true,
  traits: () => ({ isPure: true }),
  summary: ({ separator }) => `Nested fields as outer${separator}inner`,
  start(options) {
    const flattener = new Flattener(options);
    return { each: (record) => send(flattener.flatten(requireFields(record))) };
  },
});
