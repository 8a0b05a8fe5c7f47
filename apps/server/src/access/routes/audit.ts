import { z } from '@millrace/kit';
import { defineRoute, type Route } from '../../api/route.ts';
import type { Accounts } from '../accounts.ts';

const entry = z.object({
  id: z.string(),
  at: z.string(),
  actor: z.string(),
  action: z.string(),
  path: z.string(),
  details: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  address: z.string(),
});

export function auditRoute({ auditLog }: Accounts): Route {
  return defineRoute({
    method: 'get',
    path: '/api/audit',
    group: 'Audit log',
    summary: 'List who did what, newest first',
    role: 'admin',
    query: z.strictObject({
      actor: z.string().optional(),
      action: z.string().optional().describe('Such as `user.invite`.'),
      before: z.string().optional().describe('The `next` of the page before.'),
      limit: z.coerce.number().int().min(1).max(500).default(100),
    }),
    reply: z.object({
      entries: z.array(entry),
      next: z.string().optional().describe('Absent on the last page.'),
    }),
    async handle({ query }) {
      const found = await auditLog.list({ ...query, limit: query.limit + 1 });
      const entries = found.slice(0, query.limit);
      return { entries, next: found.length > query.limit ? entries.at(-1)?.id : undefined };
    },
  });
}
