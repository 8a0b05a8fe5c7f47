import { webhookTrigger } from '@millrace/flow';
import { getField, isFields, parseJson, setting, type Value, z } from '@millrace/kit';
import { ApiError } from '../api/api-error.ts';
import { defineRoute, type Route } from '../api/route.ts';
import type { FlowLibrary, FlowServices } from '../flows/library.ts';
import { documentOf } from '../flows/source.ts';
import type { Captures, WantedCall } from '../webhooks/captures.ts';
import { limitsOf } from './drafts.ts';

export function captureRoutes(
  services: FlowServices,
  library: FlowLibrary,
  captures: Captures,
): Route[] {
  const editing = { group: 'Studio', role: 'editor' } as const;
  return [
    defineRoute({
      ...editing,
      method: 'post',
      path: '/api/flows/:flow/captures',
      summary: "Wait for a webhook's next call, at its own address or at a one-time one",
      status: 201,
      audit: 'flow.capture',
      body: z.strictObject({ trigger: z.string().min(1).max(64).describe("The webhook's name.") }),
      reply: z.object({
        id: z.string(),
        url: z.string().describe('Takes one call, with no credentials, and runs nothing.'),
        expiresAt: z.string(),
      }),
      async handle({ params: { flow }, body: { trigger } }) {
        const draft = documentOf((await library.find(flow)).draft);
        const { id, path, expiresAt } = await captures.open({
          name: { flow, trigger },
          ...webhookIn(draft, trigger),
        });
        return { id, url: services.url() + path, expiresAt: new Date(expiresAt).toISOString() };
      },
    }),

    defineRoute({
      ...editing,
      method: 'get',
      path: '/api/flows/:flow/captures/:id',
      summary: 'Get the call that was captured',
      isFrequent: true,
      reply: z.object({
        record: setting.literal().describe('The starting record, or null until a call has come.'),
      }),
      async handle({ params }) {
        const record = await captures.recordOf(params.flow, params.id);
        if (record === undefined)
          throw new ApiError(404, 'The capture has expired. Start another.');
        return { record: parseJson(record ?? 'null', Number.POSITIVE_INFINITY) };
      },
    }),
  ];
}

/** A trigger that is wrong, or that an editor has yet to save, has the default settings. */
function webhookIn(draft: Value, name: string): Omit<WantedCall, 'name'> {
  const document = isFields(draft) ? draft : {};
  const { triggers } = document;
  const written = isFields(triggers) ? getField(triggers, name) : undefined;
  if (isFields(written) && (written.type === 'schedule' || written.type === 'flow')) {
    throw new ApiError(400, `The trigger "${name}" is not a webhook.`);
  }
  return {
    trigger: webhookTrigger.safeParse(written).data ?? webhookTrigger.parse({ type: 'webhook' }),
    nesting: limitsOf(document).nesting,
  };
}
