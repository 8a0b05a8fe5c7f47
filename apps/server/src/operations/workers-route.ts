import { z } from '@millrace/kit';
import { defineRoute, type Route } from '../api/route.ts';
import type { WorkerStatus } from '../cluster/fleet.ts';
import type { Services } from '../services.ts';
import { flowQueueSchema, queuesFor } from './queue-status.ts';

const workerSchema = z.object({
  id: z.string(),
  role: z.enum(['worker', 'server']),
  host: z.string(),
  version: z.string(),
  startedAt: z.string(),
  seenAt: z.string(),
  isDraining: z.boolean(),
  processes: z.int(),
  processesLost: z.int(),
  running: z.int(),
  capacity: z.int(),
  parts: z.int(),
}) satisfies z.ZodType<WorkerStatus>;

export function workersRoute(services: Services): Route {
  return defineRoute({
    method: 'get',
    path: '/api/workers',
    group: 'Operations',
    summary: 'List the processes that take runs, and the queues of flows that the caller may view',
    role: 'viewer',
    isFrequent: true,
    reply: z.object({
      isShared: z.boolean(),
      workers: z.array(workerSchema),
      queues: z.array(flowQueueSchema),
    }),
    async handle({ caller }) {
      const workers = await services.runner.fleet();
      return {
        isShared: services.store.shared !== undefined,
        workers: workers.toSorted((one, other) => one.id.localeCompare(other.id)),
        queues: await queuesFor(services, caller),
      };
    },
  });
}
