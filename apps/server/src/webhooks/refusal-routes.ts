import { z } from '@millrace/kit';
import { defineRoute, type Route } from '../api/route.ts';
import { pageSize } from '../runs/schemas.ts';
import type { Services } from '../services.ts';
import type { RefusalHistory } from './refusal-history.ts';

const time = z.iso.datetime({ offset: true }).transform((text) => new Date(text).toISOString());

const query = z.strictObject({
  since: time.optional().describe('Only minutes that began at this time or later.'),
  until: time.optional().describe('Only minutes that began at this time or earlier.'),
  limit: pageSize(100, 1000),
});

const reply = z.object({
  refusals: z.array(
    z.object({
      flow: z.string(),
      trigger: z.string(),
      minute: z.string().describe('The time at which the minute began.'),
      status: z.number(),
      reason: z.string(),
      count: z.number(),
    }),
  ),
});

export function refusalRoutes({ flows }: Services, history: RefusalHistory): Route[] {
  return [
    defineRoute({
      method: 'get',
      path: '/api/flows/:flow/refusals',
      group: 'Webhooks',
      summary: "Counts the calls that a flow's webhooks refused, by minute, newest first.",
      role: 'viewer',
      query,
      reply,
      handle: async (call) => ({ refusals: await history.list(call.query, [call.params.flow]) }),
    }),
    defineRoute({
      method: 'get',
      path: '/api/refusals',
      group: 'Webhooks',
      summary: 'Counts the refused calls of every flow that the caller may see, newest first.',
      role: 'viewer',
      query,
      reply,
      async handle({ caller, query: filter }) {
        if (caller.role === 'admin') return { refusals: await history.list(filter) };
        const visible = [...flows.all()].filter(({ id }) => caller.mayOnFlow(id, 'viewer'));
        const ids = visible.map(({ id }) => id);
        return { refusals: await history.list(filter, ids) };
      },
    }),
  ];
}
