import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { openStore } from '@millrace/store';
import type { Logger } from 'pino';
import { openAccess } from './access/access.ts';
import { createApp } from './api/app.ts';
import type { Route } from './api/route.ts';
import { type Clock, systemClock } from './clock.ts';
import { Events } from './events.ts';
import { createFlowsPart } from './flows/index.ts';
import { loadPublishedFlows } from './flows/published-flows.ts';
import { createFollowUps } from './notices/index.ts';
import { createOperations } from './operations/index.ts';
import { createResourcesPart } from './resources/index.ts';
import { createRunner } from './runner/dispatcher.ts';
import { createRunsPart } from './runs/index.ts';
import { createSchedules } from './schedules/index.ts';
import type { Core, Part, Services } from './services.ts';
import type { Settings } from './settings.ts';
import { createWebhooks } from './webhooks/index.ts';
import { createIntake } from './webhooks/intake.ts';

export interface Server {
  /** The address that it listens on. */
  readonly url: string;
  readonly services: Services;
  readonly routes: readonly Route[];
  close(): Promise<void>;
}

export async function startServer(
  settings: Settings,
  log: Logger,
  clock: Clock = systemClock,
): Promise<Server> {
  mkdirSync(settings.files, { recursive: true });
  const store = await openStore(settings.home);
  let url = '';
  const core: Core = {
    settings,
    store,
    log,
    clock,
    events: new Events(),
    url: () => settings.publicUrl ?? url,
  };
  const access = await openAccess(core);
  const flows = await loadPublishedFlows(core);
  const runner = createRunner(core, flows);
  const services = { ...core, access, flows, runner };
  const intake = createIntake(services);
  const webhooks = createWebhooks(services, intake);
  const runs = createRunsPart(services);
  const parts: Part[] = [
    access,
    createFlowsPart(services),
    runs,
    createResourcesPart(services),
    createFollowUps(services),
    runner,
    intake,
    webhooks,
    createSchedules(services),
    createOperations(services),
  ];
  const routes = parts.flatMap((part) => part.routes);
  const app = createApp(services, routes);
  const http = createServer((request, response) =>
    request.url?.startsWith('/hooks/')
      ? webhooks.handle(request, response)
      : app(request, response),
  );
  http.on('upgrade', runs.upgrade);
  await once(http.listen(settings.port, settings.host), 'listening');
  const address = http.address();
  url = `http://${settings.host}:${typeof address === 'object' ? address?.port : ''}`;
  for (const part of parts) await part.start?.();
  return {
    url,
    services,
    routes,
    async close() {
      http.close();
      for (const part of parts.toReversed()) await part.stop?.();
      http.closeAllConnections();
      await store.close();
    },
  };
}
