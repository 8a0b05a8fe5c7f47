import { setTimeout as sleep } from 'node:timers/promises';
import { z } from '@millrace/kit';
import { ApiError } from '../api/api-error.ts';
import { defineRoute } from '../api/route.ts';
import type { Part, ServerCore } from '../services.ts';

/** A database that is cut off gives no error, only silence. */
const PATIENCE_MILLISECONDS = 3000;

/** It starts last and stops first, so it is ready only while every other part is. */
export function createHealth({ store, copies }: ServerCore): Required<Part> {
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
      if (store.shared && !(await succeedsSoon(copies.catchUp()))) {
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

function succeedsSoon(work: Promise<void>): Promise<boolean> {
  const outcome = work.then(
    () => true,
    () => false,
  );
  return Promise.race([outcome, sleep(PATIENCE_MILLISECONDS, false, { ref: false })]);
}
