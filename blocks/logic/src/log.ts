import { defineBlock, send, setting, whenReady, z } from '@millrace/kit';

export const log = defineBlock({
  type: 'log',
  kind: 'transform',
  title: 'Log',
  family: 'Logic',
  icon: 'scroll-text',
  description: "Writes a line to the run's log for each record, and passes the record on.",
  settings: z.strictObject({
    message: setting.template().prefault('{{ $ }}').describe('The line.'),
    level: z.enum(['info', 'warn', 'error']).default('info').describe('How the line is marked.'),
  }),
  example: { message: 'Company {{ id }} has no owner', level: 'warn' },
  stateless: true,
  traits: () => ({ effect: 'shows', columns: 'same' }),
  summary: ({ message }) => (message.source === '{{ $ }}' ? 'Each record' : message.source),
  start: ({ message, level }, context) => ({
    each: (record, scope) =>
      whenReady(message.text(record, scope), (line) =>
        whenReady(context.log(level, line), () => send(record)),
      ),
  }),
});
