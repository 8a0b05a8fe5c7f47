import type { Part, Services } from '../services.ts';
import { createHealth } from './health.ts';
import { metricsRoute } from './metrics.ts';
import { Retention } from './retention.ts';
import { retentionLimits } from './retention-limits.ts';
import { workersRoute } from './workers-route.ts';

export function createOperations(services: Services): Part {
  const retention = new Retention(services, retentionLimits(services.settings.environment));
  const health = createHealth(services);
  return {
    routes: [...health.routes, metricsRoute(services), workersRoute(services)],
    async start() {
      retention.start();
      await health.start();
    },
    async stop() {
      await health.stop();
      await retention.stop();
    },
  };
}
