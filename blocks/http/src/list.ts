import { defineBlock, type Expression, rangeSplitSetting, z } from '@millrace/kit';
import {
  checkRequest,
  clientSettings,
  HttpClient,
  listSettings,
  PAGING_VARIABLES,
  PER_RUN_SETTINGS,
  type RequestSettings,
  readPages,
  renderRequest,
  requestSettings,
  summarizeRequest,
} from '@millrace/kit/http';
import { incrementalSetting, incrementalTrait } from './incremental.ts';

export const httpList = defineBlock({
  type: 'http.list',
  kind: 'source',
  title: 'List from an API',
  description: 'Reads every record of a JSON API, page by page.',
  family: 'HTTP',
  icon: 'cloud-download',
  stateless: true,
  variables: [...PAGING_VARIABLES, 'until', 'part'],
  settings: z
    .strictObject({
      method: z
        .enum(['GET', 'POST'])
        .default('GET')
        .describe('A POST counts as a read here: it is retried, and it runs in a preview.'),
      ...requestSettings,
      ...listSettings,
      incremental: incrementalSetting,
      split: rangeSplitSetting(
        'Reads ranges of a field side by side. Put {{ $part.from }} and {{ $part.to }} in the request.',
      ),
      ...clientSettings,
    })
    .superRefine(checkRequest)
    .refine(({ incremental, paging }) => !incremental || paging?.maxPages === undefined, {
      path: ['paging', 'maxPages'],
      error:
        'An incremental source must be read to its end, or its pointer would pass records by. To read less, use a preview or a time window.',
    })
    .refine(({ split, paging }) => !split || paging?.maxPages === undefined, {
      path: ['paging', 'maxPages'],
      error: 'A split source is read to its end. To read less, use a preview.',
    }),
  example: {
    url: 'https://crm.example.com/companies',
    query: { limit: 1000 },
    records: 'results',
    paging: { type: 'cursor', next: 'paging.next', param: 'after' },
  },
  traits: (settings) => ({
    concurrency: settings.concurrency,
    perRun: PER_RUN_SETTINGS,
    incremental: incrementalTrait(settings),
    split: settings.split && { by: 'range', appliedBy: 'formulas', ...settings.split },
  }),
  summary: summarizeRequest,

  async start(settings, context) {
    const client = await HttpClient.open(settings, context);
    const { incremental, paging } = settings;
    const firstCursor = paging?.type === 'cursor' ? paging.first : undefined;
    const shared = {
      client,
      settings,
      report: context,
      firstPages: new Map<string, number>(),
      key: incremental?.key,
      isIncremental: incremental !== undefined,
      tokenPlace:
        incremental && !incremental.field
          ? { ...incremental, isLink: !readsPointer(settings, firstCursor) }
          : undefined,
    };
    return {
      location: client.connection?.baseUrl,
      // Unlike a connection's budget, the block's own is not shared between processes.
      isTiedToProcess: settings.rateLimit !== undefined,
      async *read(record, scope, options) {
        const rendered = await renderRequest(settings, record, scope, client.connection?.baseUrl);
        const request = { ...rendered, isRepeatable: true };
        yield* readPages({ ...shared, ...options, request, record, scope });
      },
      close: () => client.close(),
    };
  },
});

function readsPointer(
  { url, query, headers, body }: RequestSettings,
  firstCursor: Expression | undefined,
): boolean {
  return [url, body, firstCursor, ...(query?.values() ?? []), ...(headers?.values() ?? [])].some(
    (expression) => expression?.uses.some(({ name }) => name === 'pointer'),
  );
}
