import { incrementalShape, setting } from '@millrace/flow';
import { z } from 'zod';
import { connectionSetting, sendingSettings } from '../settings.ts';

const ADVANCED = { advanced: true };
const OF_THE_OBJECT = { choicesFrom: ['connection', 'object'] };

const object = setting
  .template()
  .describe('The kind of record, by its name in the API. It may be a custom object.')
  .meta({ choicesFrom: ['connection'] });

const fields = z
  .array(z.string().min(1))
  .optional()
  .describe('The fields to read, by their names in the API. By default all, custom ones included.')
  .meta({ ...OF_THE_OBJECT, item: 'field', isOrdered: true, placeholder: 'Every field' });

const key = z
  .string()
  .min(1)
  .default('id')
  .describe("The object's field to match by: `id`, or one whose values are unique.")
  .meta({ ...OF_THE_OBJECT, title: 'Match by' });

const as = z
  .string()
  .min(1)
  .optional()
  .describe('Adds the result to the incoming record under this name, instead of replacing it.')
  .meta({ title: 'Add the result as' });

const reading = {
  fields,
  incremental: z
    .boolean()
    .default(false)
    .describe('Reads only what has changed since the last run.'),
  deleted: z
    .boolean()
    .default(false)
    .describe('Also gives deleted records, each with `id`, `_changedAt` and `_deleted: true`.')
    .meta({ title: 'Include deleted records' }),
  lookback: incrementalShape.lookback
    .describe('Incremental: the seconds before the pointer to read again, 300 by default.')
    .meta(ADVANCED),
  start: incrementalShape.start
    .describe('Incremental: the ISO 8601 time from which a first or full run reads.')
    .meta(ADVANCED),
};

/** The shape of a `list` block's settings. A connector may put its own beside them. */
export function crmListSettings(service: string) {
  return { connection: connectionSetting(service), object, ...reading, ...sendingSettings };
}

export type CrmListSettings = z.output<z.ZodObject<ReturnType<typeof crmListSettings>>>;

export function checkListSettings(settings: CrmListSettings, context: z.RefinementCtx): void {
  for (const name of ['lookback', 'start'] as const) {
    if (settings.incremental || settings[name] === undefined) continue;
    context.addIssue({ code: 'custom', path: [name], message: 'It needs "incremental": true.' });
  }
}

const finding = {
  key,
  value: setting
    .formula()
    .describe('The id, or other key, of the record to get.')
    .meta({ placeholder: 'companyId' }),
  fields,
  as,
  ifMissing: z
    .enum(['fail', 'skip', 'null'])
    .default('fail')
    .describe('Where there is no such record, or no key: fail, send nothing, or give null.')
    .meta({ labels: { fail: 'Fail the record', skip: 'Send nothing', null: 'Give null' } }),
};

export function crmSettings(service: string) {
  const target = { connection: connectionSetting(service), object };
  return {
    describe: z.strictObject({ ...target, fields, ...sendingSettings }),
    get: z.strictObject({ ...target, ...finding, ...sendingSettings }),
    upsert: z.strictObject({ ...target, key, as, ...sendingSettings }),
  };
}

type Schemas = ReturnType<typeof crmSettings>;
export type DescribeSettings = z.output<Schemas['describe']>;
export type GetSettings = z.output<Schemas['get']>;
export type UpsertSettings = z.output<Schemas['upsert']>;
