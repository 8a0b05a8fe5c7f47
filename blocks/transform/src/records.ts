import { asList, defineBlock, incrementalShape, setting, z } from '@millrace/kit';

export const records = defineBlock({
  type: 'records',
  kind: 'source',
  title: 'Records',
  family: 'Shaping',
  icon: 'table',
  description: 'Gives records that are written in the flow, or worked out by a formula.',
  settings: z.strictObject({
    rows: setting
      .valueTemplate()
      .describe('A list, in which text is a template; or one `{{ formula }}` that gives a list.')
      .meta({ editor: 'json', placeholder: '[{ "id": 1 }]' }),
    incremental: z
      .strictObject(incrementalShape)
      .optional()
      .describe('Gives only the rows that are new or changed since the last run.')
      .meta({ reads: 'output' }),
  }),
  example: { rows: [{ region: 'north' }, { region: '{{ $input.region }}' }] },
  stateless: true,
  traits: ({ incremental }) => ({
    incremental: incremental && { ...incremental, by: 'field', address: 'rows' },
  }),
  summary: ({ incremental }) =>
    incremental ? 'The listed rows that have changed' : 'The listed rows',
  start: ({ rows }, { id }) => ({
    async *read(record, scope) {
      const list = asList(await rows.evaluate(record, scope));
      yield { records: list, placeOf: (offset) => `row ${offset + 1} of "${id}"` };
    },
  }),
});
