import { randomUUID } from 'node:crypto';
import { recipientSchema } from '@millrace/flow';
import { messageOf, z } from '@millrace/kit';
import { listNotices } from '@millrace/store/server/outbox';
import { ApiError } from '../api/api-error.ts';
import { defineRoute, type Route } from '../api/route.ts';
import { publishedFlow } from '../runs/find.ts';
import { isoTime } from '../schedules/iso-time.ts';
import type { Services } from '../services.ts';
import { NoticeWriter, noticeSchema } from './notice.ts';
import { readNotice } from './outbox.ts';
import { send } from './send.ts';

const delivery = z.object({
  recipient: recipientSchema,
  status: z.enum(['waiting', 'sent', 'failed']),
  error: z.string().nullable().describe('Why the last try failed.'),
});

const storedNotice = z.object({
  id: z.string(),
  position: z.int().describe('Give the last one as `before` for the next page.'),
  ...noticeSchema.shape,
  ...delivery.shape,
  tries: z.int(),
  createdAt: z.string(),
  nextTryAt: z.string().nullable(),
  endedAt: z.string().nullable(),
});

export function noticeRoutes(services: Services): Route[] {
  const { store, clock } = services;
  return [
    defineRoute({
      method: 'get',
      path: '/api/flows/:flow/notices',
      group: 'Notices',
      summary: "Lists a flow's notices, newest first, with what became of each.",
      role: 'viewer',
      query: z.strictObject({
        limit: z.coerce.number().int().min(1).max(200).default(50),
        before: z.coerce.number().int().optional().describe('Only those below this position.'),
      }),
      reply: z.object({ notices: z.array(storedNotice) }),
      async handle({ params, query }) {
        const notices = (await listNotices(store.database, params.flow, query)).map((row) => {
          const { id, position, status, error, tries } = row;
          const { notice, recipient } = readNotice(row);
          return {
            ...{ id, position, ...notice, recipient, status, error, tries },
            createdAt: new Date(row.created_at).toISOString(),
            nextTryAt: isoTime(row.due_at),
            endedAt: isoTime(row.ended_at),
          };
        });
        return { notices };
      },
    }),
    defineRoute({
      method: 'post',
      path: '/api/flows/:flow/notices/test',
      group: 'Notices',
      summary:
        "Sends a test to the published version's recipients, once, and says what came of it.",
      role: 'operator',
      audit: 'notice.test',
      reply: z.object({ deliveries: z.array(delivery) }),
      async handle({ params, caller, response }) {
        const flow = publishedFlow(services, params.flow);
        const recipients = flow.checked.document.notices?.to;
        if (!recipients) throw new ApiError(409, 'The published version has no "notices".');

        const callerLeft = new AbortController();
        response.once('close', () => callerLeft.abort());
        const notice = new NoticeWriter(flow, services.url()).test(caller.name);
        const deliveries = recipients.map(async (recipient): Promise<z.output<typeof delivery>> => {
          const sending = { id: randomUUID(), notice, at: clock.now(), signal: callerLeft.signal };
          try {
            await send(recipient, sending, services);
            return { recipient, status: 'sent', error: null };
          } catch (error) {
            return { recipient, status: 'failed', error: messageOf(error) };
          }
        });
        return { deliveries: await Promise.all(deliveries) };
      },
    }),
  ];
}
