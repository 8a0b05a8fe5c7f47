import type { PrometheusContentType } from 'prom-client';
import { defineRoute, type Route } from '../api/route.ts';
import type { Services } from '../services.ts';
import { figuresFor } from './figures.ts';
import { keepTallies } from './tallies.ts';

async function loadPrometheus() {
  const { default: prometheus } = await import('prom-client');
  const ofProcess = new prometheus.Registry();
  prometheus.collectDefaultMetrics({ register: ofProcess });
  return { prometheus, ofProcess };
}

/** Once for the process, since its monitors cannot be stopped. */
let loading: ReturnType<typeof loadPrometheus> | undefined;

export function metricsRoute(services: Services): Route {
  const tallies = keepTallies(services);
  return defineRoute({
    method: 'get',
    path: '/metrics',
    group: 'Operations',
    summary: "Give metrics in Prometheus's text format, of the flows that the caller may view",
    role: 'viewer',
    async handle({ caller, response }) {
      loading ??= loadPrometheus();
      const { prometheus, ofProcess } = await loading;
      // This makes a registry of figures that were gathered elsewhere.
      const ofServer = prometheus.AggregatorRegistry.aggregate<PrometheusContentType>([
        await figuresFor(services, tallies, caller),
      ]);
      const text = await prometheus.Registry.merge([ofServer, ofProcess]).metrics();
      response.setHeader('content-type', ofProcess.contentType).end(text);
    },
  });
}
