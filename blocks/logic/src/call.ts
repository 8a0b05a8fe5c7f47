import { compileFields, defineBlock, isFields, setting, whenReady, z } from '@millrace/kit';

export const call = defineBlock({
  type: 'flow.call',
  kind: 'call',
  title: 'Call a flow',
  family: 'Logic',
  icon: 'workflow',
  description:
    "Runs another flow with each record as its starting record, inside this stage. `out` gives the records of that flow's `output` blocks, or the incoming record if it has none. `onError` also covers its blocks.",
  settings: z.strictObject({
    flow: z
      .string()
      .min(1)
      .describe('The other flow: `NAME` for `NAME.flow.json` beside this one.')
      .meta({ editor: 'flow' }),
    inputs: setting
      .named(setting.valueTemplate())
      .prefault({})
      .describe('Its `$input`.')
      .meta({ item: 'input' }),
  }),
  example: { flow: 'clean-address', inputs: { country: '{{ address.country }}' } },
  stateless: true,
  traits: ({ flow, inputs }) => ({ calls: { flow, inputs } }),
  summary: ({ flow }) => `Run ${flow}`,
  start(settings) {
    const inputs = compileFields(settings.inputs);
    return {
      inputs: (record, scope) =>
        whenReady(inputs.evaluate(record, scope), (given) => (isFields(given) ? given : {})),
    };
  },
});
