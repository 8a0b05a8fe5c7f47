import { defineBlock, pointerRecord, z } from '@millrace/kit';
import { chosenPointers, pointerChoiceSettings } from './pointer-choice.ts';

export const pointerList = defineBlock({
  type: 'pointer.list',
  kind: 'source',
  title: 'List pointers',
  family: 'Pointers',
  icon: 'bookmark',
  description: 'Gives `{ flow, block, scope, kind, value, updatedAt }` for each committed pointer.',
  settings: z.strictObject(pointerChoiceSettings),
  example: { flow: 'companies-sync' },
  stateless: true,
  summary: ({ flow, block }) => `The pointers of ${(block ?? flow)?.source ?? 'this flow'}`,
  start: (settings, context) => ({
    async *read(record, scope) {
      const pointers = await context.pointers.list(
        await chosenPointers(settings, record, scope, context),
      );
      yield { records: pointers.map(pointerRecord), placeOf: (offset) => `pointer ${offset + 1}` };
    },
  }),
});
