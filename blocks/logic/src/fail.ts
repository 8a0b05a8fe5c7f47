import { DataError, defineBlock, setting, whenReady, z } from '@millrace/kit';

export const fail = defineBlock({
  type: 'fail',
  kind: 'transform',
  title: 'Fail',
  family: 'Logic',
  icon: 'circle-x',
  description:
    'Fails the record that arrives, and so the run. With `"onError": "warn"` it makes a reject instead.',
  settings: z.strictObject({
    message: setting.template().prefault('A record reached this block.').describe('The cause.'),
  }),
  example: { message: 'Order {{ id }} has no customer' },
  stateless: true,
  traits: () => ({ outputs: [], exit: 'fail', isPure: true }),
  summary: ({ message }) => message.source,
  start: ({ message }) => ({
    each: (record, scope) =>
      whenReady(message.text(record, scope), (cause) => {
        throw new DataError(cause);
      }),
  }),
});
