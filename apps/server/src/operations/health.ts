import { z } from '@millrace/kit';
import { ApiError } from '../api/api-error.ts';
import { defineRoute } from '../api/route.ts';
import type { Part, ServerCore } from '../services.ts';

/** It starts last and stops first, so it is ready only while every other part is. */
export function createHealth({ copies }: ServerCore): Required<Part> {
  let trouble: string | undefined = 'The server is starting.';
  const route = defineRoute({
    method: 'get',
    path: '/healthz',
    group: 'Operations',
    summary:
      'Say whether the server is ready: 200, or 503 while it starts, stops or has no database',
    role: 'public',
    reply: z.object({ status: z.literal('ready') }),
    async handle() {
      if (trouble) throw new ApiError(503, trouble);
      if (!(await copies.tryToCatchUp())) {
        throw new ApiError(503, 'The server cannot reach its database.');
      }
      return { status: 'ready' as const };
    },
  });
  return {
    routes: [route],
    async start() {
      trouble = undefined;
    },
    async stop() {
      trouble = 'The server is stopping.';
    },
  };
}
