import {
  defineBlock,
  isTruthy,
  type MaybePromise,
  type Outcome,
  type Scope,
  send,
  setting,
  type Value,
  whenReady,
  z,
} from '@millrace/kit';

const RESERVED_PORTS = ['else', 'error'];

export const switchBlock = defineBlock({
  type: 'switch',
  kind: 'transform',
  title: 'Switch',
  family: 'Logic',
  icon: 'git-fork',
  description: 'Sends each record to the port of the first case that holds, or to `else`.',
  settings: z.strictObject({
    cases: setting
      .named(setting.formula().meta({ editor: 'condition' }))
      .refine((cases) => cases.size > 0, 'Give at least one case.')
      .refine(
        (cases) => !RESERVED_PORTS.some((port) => cases.has(port)),
        'A case cannot be named "else" or "error": the block has those ports already.',
      )
      .describe('A test for each port, tried in the order written.')
      .meta({
        item: 'case',
        isOrdered: true,
        namesPorts: true,
        reservedNames: [...RESERVED_PORTS],
      }),
  }),
  example: { cases: { large: 'revenue > 1000000', medium: 'revenue > 10000' } },
  stateless: true,
  traits: ({ cases }) => ({ outputs: [...cases.keys(), 'else'], columns: 'same', isPure: true }),
  summary: ({ cases }) => `Choose ${[...cases.keys()].join(', ')} or else`,
  start(settings) {
    const cases = [...settings.cases];
    function route(record: Value, scope: Scope, position = 0): MaybePromise<Outcome> {
      const current = cases[position];
      if (!current) return send(record, 'else');
      const [port, test] = current;
      return whenReady(test.evaluate(record, scope), (held) =>
        isTruthy(held) ? send(record, port) : route(record, scope, position + 1),
      );
    }
    return { each: (record, scope) => route(record, scope) };
  },
});
