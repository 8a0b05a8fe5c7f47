import { z } from '@millrace/kit';
import { type CrmConnector, crmListSettings, type ListQuery } from '@millrace/kit/connector';

/** The most records in a page, and the most values or records in a request. */
export const BATCH_SIZE = 300;

const listSettings = z.strictObject({
  ...crmListSettings('marketo'),
  activityTypes: z
    .array(z.int().positive())
    .min(1)
    .optional()
    .describe('For activities: the ids of the types to read. The object `activityTypes` has them.')
    .meta({ item: 'type id', placeholder: 'Every type', shownWhen: { object: ['activities'] } }),
  exportFrom: z.iso
    .date()
    .optional()
    .describe(
      'The day from which a first or full run exports, with a job for each 31 days. Older records are left out. By default the day that the instance was made.',
    )
    .meta({ advanced: true }),
});

export type ListSettings = z.output<typeof listSettings>;
export type Query = ListQuery<ListSettings>;

export const marketo: CrmConnector<ListSettings> = {
  service: 'marketo',
  title: 'Marketo',
  icon: 'contact',
  usualObject: 'leads',
  listSettings,
  batchSizes: { get: BATCH_SIZE, upsert: BATCH_SIZE },
  load: async () => (await import('./crm.ts')).marketoCrm,
};
