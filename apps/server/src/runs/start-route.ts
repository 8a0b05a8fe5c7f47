import { checkCall } from '@millrace/engine';
import { stringifyJson, z } from '@millrace/kit';
import { defineRoute, type Route } from '../api/route.ts';
import type { Services } from '../services.ts';
import { publishedFlow } from './find.ts';
import { queueByHand } from './queue-by-hand.ts';
import { acceptedSchema, fieldsSchema, modeSchema, valueSchema, windowSchema } from './schemas.ts';

const startSchema = z
  .strictObject({
    inputs: fieldsSchema.default({}),
    record: valueSchema.optional().describe('What blocks with no `from` get. The default is `{}`.'),
    mode: modeSchema.default('incremental'),
    stage: z.string().optional().describe("Runs only this block's stage."),
    window: windowSchema.optional(),
    resume: z
      .boolean()
      .optional()
      .describe('Goes on from the last checkpoint, even of a failed run or an edited flow.'),
    keepPointer: z
      .boolean()
      .optional()
      .describe('Goes on from the pointers though the source or the outputs changed.'),
    discardPending: z
      .boolean()
      .optional()
      .describe('Gives up a commit or a later stage that cannot be finished.'),
  })
  .refine(({ window }) => !window || window.from !== undefined || window.to !== undefined, {
    path: ['window'],
    message: 'Give "from", "to" or both.',
  });

export function startRoute(services: Services): Route {
  return defineRoute({
    method: 'post',
    path: '/api/flows/:flow/runs',
    group: 'Runs',
    summary: 'Queue a run of the published version',
    role: 'operator',
    body: startSchema,
    reply: acceptedSchema,
    status: 202,
    audit: 'run.start',
    async handle({ caller, params, body, audit }) {
      const flow = publishedFlow(services, params.flow);
      const { inputs: given, record, mode, ...request } = body;
      const { inputs } = checkCall(flow.checked, { ...request, mode, inputs: given });

      const [id = ''] = await queueByHand(services, flow, caller, [
        {
          trigger: request.window ? 'backfill' : 'manual',
          record: record === undefined ? undefined : stringifyJson(record),
          mode,
          inputs,
          request,
        },
      ]);
      audit({ run: id, mode });
      return { id, status: 'queued' as const };
    },
  });
}
