import {
  DataError,
  defineBlock,
  excerpt,
  type PointerChoice,
  pointerRecord,
  sendAll,
  setting,
  type Value,
  z,
} from '@millrace/kit';
import { chosenPointers, pointerChoiceSettings } from './pointer-choice.ts';

export const pointerChange = defineBlock({
  type: 'pointer.change',
  kind: 'transform',
  title: 'Change a pointer',
  family: 'Pointers',
  icon: 'bookmark-check',
  description:
    'Sets, rewinds or resets pointers at once, and gives those that it changed. For a source of the same flow, put it in a stage before or after that source.',
  settings: z
    .strictObject({
      action: z
        .enum(['set', 'rewind', 'reset'])
        .describe('After `reset`, the next run is a full one.'),
      ...pointerChoiceSettings,
      value: setting
        .formula()
        .optional()
        .describe('For `set`, the new pointer. For `rewind`, how far: seconds for a time.'),
    })
    .refine(({ action, value }) => action === 'reset' || value, {
      path: ['value'],
      message: 'It is required, except for "reset".',
    }),
  example: { action: 'rewind', block: 'companies', value: 86400 },
  stateless: true,
  traits: () => ({
    effect: 'changes',
    refusesIncremental:
      "The stage's commit would undo the change. Move this block to a stage of its own.",
  }),
  summary: ({ action, block }) =>
    `${{ set: 'Set', rewind: 'Rewind', reset: 'Reset' }[action]} ${block ? `the pointer of ${block.source}` : 'every pointer'}`,
  start(settings, context) {
    const { pointers } = context;
    function change(choice: PointerChoice, value: Value | undefined) {
      if (settings.action === 'reset') return pointers.reset(choice);
      if (settings.action === 'set' && value !== undefined && value !== null)
        return pointers.set(choice, value);
      if (typeof value === 'number' && Number.isInteger(value) && value >= 0)
        return pointers.rewind(choice, value);
      throw new DataError(`Cannot ${settings.action} a pointer with ${excerpt(value)}.`);
    }
    return {
      async each(record, scope) {
        const choice = await chosenPointers(settings, record, scope, context);
        const changed = await change(choice, await settings.value?.evaluate(record, scope));
        return sendAll(changed.map(pointerRecord));
      },
    };
  },
});
