import type { FlowServices } from '../flows/library.ts';
import { SavedConnections } from '../resources/saved-connections.ts';
import { storageOpener } from '../resources/with-storage.ts';
import type { Part } from '../services.ts';
import { exampleRoutes } from './example-routes.ts';
import { sampleRoutes } from './files/routes.ts';
import { connectionMatchRoute } from './requests/connection-match.ts';
import { proposalRoutes } from './requests/routes.ts';

export function createAssist(services: FlowServices): Part {
  const connections = new SavedConnections(services);
  return {
    routes: [
      ...proposalRoutes(services),
      connectionMatchRoute(connections),
      ...sampleRoutes(storageOpener(services, connections)),
      ...exampleRoutes(services),
    ],
  };
}
