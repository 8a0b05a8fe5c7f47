import { isZipName } from '@millrace/formats';
import {
  COLUMN_TYPES,
  incrementalShape,
  itemSplitSetting,
  localeSetting,
  rowReadingShape,
  setting,
  z,
} from '@millrace/kit';
import {
  checkFormat,
  delimiterSetting,
  formatReadingShape,
  formatSetting,
  gzipSetting,
} from './format-settings.ts';
import { connectionSetting } from './storage.ts';

const advanced = { advanced: true };

const declaredType = z.union(
  [
    z.enum(COLUMN_TYPES),
    z
      .strictObject({
        type: z.enum(['date', 'datetime']),
        format: z.string().min(1).optional().meta({ placeholder: 'd/M/yyyy' }),
      })
      .meta({ title: 'A date in another format' }),
  ],
  {
    error: `Expected one of ${COLUMN_TYPES.join(', ')}; or { "type": "date", "format": "d/M/yyyy" }.`,
  },
);

function isTimezone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const readSettings = z
  .strictObject({
    path: setting
      .template()
      .describe('A file, or a glob such as `exports/*.csv`, whose files are read in name order.')
      .meta({ placeholder: 'exports/*.csv' }),
    connection: connectionSetting,
    as: z
      .enum(['records', 'attachment'])
      .default('records')
      .describe('`attachment` gives each file whole, as `{ name, mediaType, size, base64 }`.')
      .meta({
        advanced: true,
        title: 'Read as',
        labels: { records: 'The records in each file', attachment: 'One attachment for each file' },
      }),
    format: formatSetting,
    entries: z
      .string()
      .min(1)
      .optional()
      .describe('Zip: a glob for the entries to read. With no `/`, it matches names in any folder.')
      .meta({ advanced: true, title: 'Zip entries', placeholder: '*.csv' }),
    incremental: z
      .union([
        z.boolean(),
        z
          .strictObject(incrementalShape)
          .meta({ title: 'Only new or changed records', reads: 'output' }),
      ])
      .optional()
      .describe(
        'With true, reads only the files that are new or changed since the last run. With a `field`, reads them all and gives only such records.',
      )
      .meta({
        hint: 'What to read in each run after the first.',
        placeholder: 'Read everything',
        labels: { true: 'Only new or changed files' },
      }),
    types: setting
      .named(declaredType)
      .optional()
      .describe('A type for each column that is not text. An empty cell of such a column is null.')
      .meta({ title: 'Column types', item: 'column' }),
    typesConnection: z
      .string()
      .min(1)
      .optional()
      .describe('The database connection that has `typesTable`.')
      .meta({
        advanced: true,
        title: 'Take types from a database',
        editor: 'connection',
        gives: 'database',
        placeholder: 'None',
      }),
    typesTable: z
      .string()
      .min(1)
      .optional()
      .describe('A table whose columns give their types to those of the same name. `types` wins.')
      .meta({
        advanced: true,
        title: 'Take types from the table',
        choicesFrom: ['typesConnection'],
      }),
    sheet: z
      .union([z.string().min(1), z.int().min(1)])
      .optional()
      .describe(
        "Excel: the sheet's name, or its number from 1. By default the first visible one with cells.",
      )
      .meta(advanced),
    range: rowReadingShape.range.describe(
      'Excel: the cells to read, header included, such as `B3:F200`, `B3:F` or `B:F`.',
    ),
    errorCells: formatReadingShape.errorCells,
    records: z
      .string()
      .optional()
      .describe(
        'JSON: the path of the list of records, where the file is not that list itself. XML: the element that repeats.',
      )
      .meta(advanced),
    lists: formatReadingShape.lists,
    delimiter: delimiterSetting.describe(
      'CSV: the character between cells. By default the header shows which of `,` `;` `|` and tab.',
    ),
    header: z.boolean().optional().describe('CSV: false if the first row is data.').meta(advanced),
    columns: rowReadingShape.columns.describe(
      "CSV: names for the columns, from the left, in place of the header's.",
    ),
    skipLines: rowReadingShape.skipLines.describe(
      'Lines to pass over at the top of the file. By default a title above a header is found.',
    ),
    keepBlankLines: z
      .boolean()
      .optional()
      .describe('Plain lines: give a record for each blank line too.')
      .meta(advanced),
    encoding: z
      .string()
      .optional()
      .describe('Such as `windows-1252`. UTF-8 by default; a byte-order mark overrules it.')
      .meta(advanced),
    locale: localeSetting()
      .optional()
      .describe('Such as `de-DE`. It gives the decimal separator and the names of months.')
      .meta(advanced),
    decimal: z
      .enum(['.', ','])
      .optional()
      .describe("The decimal separator of typed numbers. It overrules the locale's.")
      .meta(advanced),
    timezone: z
      .string()
      .refine(isTimezone, 'Expected a time zone such as "Europe/Paris".')
      .optional()
      .describe('The zone of typed times that state none. UTC by default.')
      .meta(advanced),
    gzip: gzipSetting,
    allowMissing: z
      .boolean()
      .default(false)
      .describe('Give no records, rather than fail, when no file matches.')
      .meta(advanced),
    split: itemSplitSetting('Reads the files of a glob side by side, if they are on a connection.'),
  })
  .superRefine(({ path, format, as, entries, typesTable, typesConnection }, context) => {
    const isNamedByPath = as === 'records' && entries === undefined && !isZipName(path.source);
    if (isNamedByPath) checkFormat(path, format, context);
    if ((typesTable === undefined) !== (typesConnection === undefined)) {
      const missing = typesTable === undefined ? 'typesTable' : 'typesConnection';
      const message = 'Types from a table need both "typesConnection" and "typesTable".';
      context.addIssue({ code: 'custom', path: [missing], message });
    }
  });

export type ReadSettings = z.output<typeof readSettings>;
