import { mkdirSync } from 'node:fs';
import { WrongCall } from '@millrace/host';
import { openStore, sharedDatabaseIn } from '@millrace/store';
import type { Logger } from 'pino';
import { openAccess } from './access/access.ts';
import { createApp } from './api/app.ts';
import type { Route } from './api/route.ts';
import { createAssist } from './assist/index.ts';
import { createCatalogPart } from './catalog/index.ts';
import { type Clock, systemClock } from './clock.ts';
import { Copies } from './cluster/copies.ts';
import { joinPeers, NO_PEERS } from './cluster/peers.ts';
import { shareEvents } from './cluster/share-events.ts';
import { Events } from './events.ts';
import { createFlowsPart } from './flows/index.ts';
import { loadPublishedFlows } from './flows/published-flows.ts';
import { Front } from './front.ts';
import { createFollowUps } from './notices/index.ts';
import { createOperations } from './operations/index.ts';
import { createResourcesPart } from './resources/index.ts';
import { createRunner } from './runner/dispatcher.ts';
import { createRunsPart } from './runs/index.ts';
import { createSchedules } from './schedules/index.ts';
import type { Core, Part, Services } from './services.ts';
import type { Settings } from './settings.ts';
import { createStudio } from './studio/index.ts';
import { createWebhooks } from './webhooks/index.ts';
import { createIntake } from './webhooks/intake.ts';

export interface Server {
  /** The address that it listens on. */
  readonly url: string;
  readonly services: Services;
  readonly routes: readonly Route[];
  /** Takes no new work, and gives runs `drainSeconds` to end. */
  close(): Promise<void>;
}

export async function startServer(
  settings: Settings,
  log: Logger,
  clock: Clock = systemClock,
): Promise<Server> {
  const store = await openStore(settings.home, sharedDatabaseIn(settings.environment));
  let peers = NO_PEERS;
  const front = new Front();
  const started: Part[] = [];
  async function close(): Promise<void> {
    front.refuseNew();
    for (const part of started.splice(0).reverse()) await part.stop?.();
    await front.close();
    await peers.close();
    await store.close();
  }

  try {
    if (store.presence.claim?.('server') === false) {
      throw new WrongCall(`Another server is using ${settings.home}. --home picks another folder.`);
    }
    mkdirSync(settings.files, { recursive: true });
    const url = await front.listen(settings.host, settings.port);
    const events = new Events().setMaxListeners(0);
    peers = await joinPeers(store.shared, 'server', log);
    shareEvents(events, peers);
    const services = await openServices({
      settings,
      store,
      log,
      clock,
      events,
      peers,
      url: () => settings.publicUrl ?? url,
    });
    const { parts, routes, handlers } = assemble(services);
    for (const part of parts) {
      started.push(part);
      await part.start?.();
    }
    await peers.listening();
    front.open(handlers);
    return { url, services, routes, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function openServices(core: Core) {
  const flows = await loadPublishedFlows(core);
  const copies = new Copies(core);
  copies.keep('flows', () => flows.reload());
  const access = await openAccess({ ...core, copies });
  return { ...core, copies, flows, access, runner: await createRunner(core, flows) };
}

function assemble(services: Awaited<ReturnType<typeof openServices>>) {
  const { copies } = services;
  const intake = createIntake(services);
  const webhooks = createWebhooks(services, intake);
  const runs = createRunsPart(services);
  // They stop last to first: schedules, then runs, and only then those that wait for a run's end.
  const parts: Part[] = [
    { routes: [], start: () => copies.start(), stop: () => copies.stop() },
    services.access,
    createCatalogPart(services),
    createFlowsPart(services),
    runs,
    createResourcesPart(services),
    createStudio(services, webhooks.captures),
    createAssist(services),
    webhooks,
    createFollowUps(services),
    intake,
    services.runner,
    createSchedules(services),
    createOperations(services),
  ];
  const routes = parts.flatMap((part) => part.routes);
  const handlers = {
    hooks: webhooks.handle,
    app: createApp(services, routes),
    upgrade: runs.upgrade,
  };
  return { parts, routes, handlers };
}
