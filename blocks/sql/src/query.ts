import { defineBlock, incrementalShape, rangeSplitSetting, z } from '@millrace/kit';
import {
  checkSqlSource,
  connectionSetting,
  fileSetting,
  parameterSettings,
  sqlSetting,
  summaryOf,
} from './sql-settings.ts';

const advanced = { advanced: true };

const settings = z
  .strictObject({
    connection: connectionSetting,
    sql: sqlSetting(
      'One query. Write `:name` for a value, and give its formula in `parameters`.',
      'SELECT * FROM orders WHERE region = :region',
    ),
    file: fileSetting,
    ...parameterSettings,
    incremental: z
      .strictObject({
        ...incrementalShape,
        field: incrementalShape.field.meta({ title: 'Column to follow', reads: 'output' }),
        key: incrementalShape.key.meta({ ...advanced, reads: 'output' }),
        type: incrementalShape.type.meta(advanced),
        lookback: incrementalShape.lookback.meta(advanced),
        start: incrementalShape.start.meta(advanced),
      })
      .optional()
      .describe(
        'Reads only the rows that have changed since the last run. The query needs no filter.',
      ),
    split: rangeSplitSetting('Reads ranges of a column side by side. The query needs no filter.'),
  })
  .superRefine(checkSqlSource);

export type QuerySettings = z.output<typeof settings>;

export const sqlQuery = defineBlock({
  type: 'sql.query',
  kind: 'source',
  title: 'Query a database',
  family: 'Databases',
  icon: 'database',
  description: 'Gives the rows of a SQL query, once for each incoming record. It changes nothing.',
  settings,
  variables: ['pointer', 'until'],
  example: {
    connection: 'warehouse',
    sql: 'SELECT * FROM orders WHERE region IN (:regions)',
    parameters: { regions: "['north', 'west']" },
    incremental: { field: 'updated_at' },
  },
  // Like a changed filter in a request, an edit of the SQL keeps the pointer.
  traits: ({ connection, incremental, split }) => ({
    incremental: incremental && { by: 'field', address: connection, ...incremental },
    split: split && { by: 'range', appliedBy: 'block', ...split },
  }),
  summary: summaryOf,
  start: async (settings, context) => (await import('./query-source.ts')).start(settings, context),
});
