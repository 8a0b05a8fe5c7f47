import { defineBlock, z } from '@millrace/kit';

export const output = defineBlock({
  type: 'output',
  kind: 'sink',
  title: 'Output',
  family: 'Logic',
  icon: 'arrow-right-from-line',
  description:
    "Makes its records the flow's result: `millrace run` prints them, `runFlow` returns them, and a calling flow receives them.",
  settings: z.strictObject({}),
  traits: () => ({ returns: true }),
  summary: () => "The flow's result",
  start: (_settings, context) => ({ write: (record) => context.output(record) }),
});
