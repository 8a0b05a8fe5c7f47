import { defineBlock, setting, stopStage, whenReady, z } from '@millrace/kit';

export const stop = defineBlock({
  type: 'stop',
  kind: 'transform',
  title: 'Stop',
  family: 'Logic',
  icon: 'circle-stop',
  description:
    'Ends its stage as a success when a record arrives. What came before that record is committed.',
  settings: z.strictObject({
    message: setting.template().optional().describe("The reason, for the run's report."),
  }),
  example: { message: 'Reached {{ id }}' },
  stateless: true,
  traits: () => ({ outputs: [], exit: 'stop', isPure: true }),
  summary: ({ message }) => message?.source ?? 'End the stage as a success',
  start: ({ message }) => ({
    each: (record, scope) => whenReady(message?.text(record, scope), stopStage),
  }),
});
