import {
  conditionInWords,
  defineBlock,
  isTruthy,
  send,
  setting,
  whenReady,
  z,
} from '@millrace/kit';

export const condition = defineBlock({
  type: 'condition',
  kind: 'transform',
  title: 'Condition',
  family: 'Logic',
  icon: 'split',
  description: 'Sends each record to `yes` if a test holds, and otherwise to `no`.',
  settings: z.strictObject({
    test: setting
      .formula()
      .describe('False, null, missing, 0, empty text and an empty list or object count as no.')
      .meta({ editor: 'condition' }),
  }),
  example: { test: "stage != 'churned'" },
  stateless: true,
  traits: () => ({ outputs: ['yes', 'no'], columns: 'same', isPure: true }),
  summary: ({ test }) => `If ${conditionInWords(test.source) ?? test.source}`,
  start: ({ test }) => ({
    each: (record, scope) =>
      whenReady(test.evaluate(record, scope), (held) =>
        send(record, isTruthy(held) ? 'yes' : 'no'),
      ),
  }),
});
