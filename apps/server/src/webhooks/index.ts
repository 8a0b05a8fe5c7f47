import type { IncomingMessage, ServerResponse } from 'node:http';
import { dropWebhookLeftovers } from '@millrace/store/server/webhook-leftovers';
import type { Part, Services } from '../services.ts';
import { createCaptureDoor } from './capture-door.ts';
import { Captures } from './captures.ts';
import { Endpoints } from './endpoints.ts';
import { createHandler } from './handler.ts';
import type { Intake } from './intake.ts';
import { readLimits } from './limits.ts';
import { RefusalHistory } from './refusal-history.ts';
import { refusalRoutes } from './refusal-routes.ts';
import { secretRoutes } from './secret-routes.ts';
import { Secrets } from './secrets.ts';

export interface Webhooks extends Part {
  readonly captures: Captures;
  /** Takes every request under `/hooks/`, ahead of Express. */
  handle(request: IncomingMessage, response: ServerResponse): void;
}

export function createWebhooks(services: Services, intake: Pick<Intake, 'accept'>): Webhooks {
  const { events, flows, log, settings, store } = services;
  const limits = readLimits(settings.environment);
  const endpoints = new Endpoints(flows, store);
  const secrets = new Secrets(services);
  const refusals = new RefusalHistory(services, limits.refusalDays);
  const captures = new Captures(services);
  const budget = { most: limits.bufferBytes, held: 0 };
  const elsewhere = createCaptureDoor(services, captures, budget);
  let dropping: Promise<void> | undefined;

  /** A server may have written its counts of refusals just after a deletion. */
  const dropLeftovers = () => store.database.transaction().execute(dropWebhookLeftovers);

  function followChange(flow: string): void {
    endpoints.rebuild();
    if (flows.get(flow)) return;
    // It was deleted, or no longer passes its check. The store knows which.
    refusals.forget(flow);
    dropping = dropLeftovers().catch((err) =>
      log.error({ err, flow }, "Could not drop a deleted flow's refusals."),
    );
  }
  events.on('flow', followChange);

  return {
    routes: [...secretRoutes(services, endpoints, secrets), ...refusalRoutes(services, refusals)],
    captures,
    handle: createHandler(services, {
      intake,
      endpoints,
      secrets,
      refusals,
      budget,
      captures,
      elsewhere,
    }),
    async start() {
      await dropLeftovers();
      refusals.start();
    },
    async stop() {
      events.off('flow', followChange);
      await Promise.all([dropping, refusals.stop()]);
    },
  };
}
