import { z } from '@millrace/kit';
import { logPage } from '@millrace/store/server/run-logs';
import { defineRoute, type Route } from '../api/route.ts';
import type { Services } from '../services.ts';
import { allowedRun } from './find.ts';
import { pageSize } from './schemas.ts';

const levelSchema = z.enum(['info', 'warn', 'error']);

export function logRoute(services: Services): Route {
  return defineRoute({
    method: 'get',
    path: '/api/runs/:run/logs',
    group: 'Runs',
    summary: "Read a run's log, oldest line first",
    role: 'viewer',
    query: z.strictObject({
      stage: z.string().optional(),
      block: z.string().optional(),
      level: levelSchema.optional(),
      after: z.coerce.number().int().min(0).default(0).describe('Only lines after this one.'),
      limit: pageSize(200, 1000),
    }),
    reply: z.object({
      lines: z.array(
        z.object({
          line: z.number(),
          loggedAt: z.string(),
          stage: z.string(),
          block: z.string(),
          level: levelSchema,
          message: z.string(),
        }),
      ),
      reached: z.number().describe('Give it as `after` to read on, now or once there is more.'),
      hasMore: z.boolean(),
    }),
    async handle({ caller, params, query: { after, limit, ...filter } }) {
      const { id } = await allowedRun(services, caller, params.run, 'viewer');
      const { lines, ...place } = await logPage(services.store.database, id, filter, after, limit);
      return {
        lines: lines.map(({ logged_at, ...line }) => ({ ...line, loggedAt: logged_at })),
        ...place,
      };
    },
  });
}
